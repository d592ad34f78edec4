//! The stored forms of a Tracelight workspace: folder, zip and link.
