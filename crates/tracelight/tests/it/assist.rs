//! What an editor asks about a file.
