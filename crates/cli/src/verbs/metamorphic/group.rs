//! A program in progress. On Unix, stopping it also stops whatever it has started.

use std::io;
use std::process::{Child, Command, ExitStatus};

/// Dropping it stops the program, unless that has ended.
pub(super) struct Group(Child);

impl Group {
    pub(super) fn start(command: &mut Command) -> io::Result<Group> {
        #[cfg(unix)]
        unix::isolate(command);
        let child = command.spawn();
        #[cfg(unix)]
        if child.is_err() {
            unix::release();
        }
        child.map(Group)
    }

    /// How the program has ended, if it has.
    pub(super) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        #[cfg(unix)]
        if unix::is_interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        self.0.try_wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            #[cfg(unix)]
            unix::kill(&self.0);
            // It may have ended in the meantime.
            let _ = (self.0.kill(), self.0.wait());
        }
        #[cfg(unix)]
        unix::release();
    }
}

/// A process group of its own does not get the terminal's Ctrl-C. So while there is one, a signal
/// that would end this process is put off until the group has been stopped.
#[cfg(unix)]
mod unix {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicUsize};
    use std::sync::{Arc, LazyLock};

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::{flag, low_level};

    struct Signals {
        is_idle: Arc<AtomicBool>,
        /// The number of the one that has been put off, or 0.
        pending: Arc<AtomicUsize>,
    }

    static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
        let (is_idle, pending) = (Arc::new(AtomicBool::new(true)), Arc::default());
        for signal in [SIGINT, SIGTERM] {
            // If this fails, the signal ends the process at once, as it always does.
            let _ = flag::register_conditional_default(signal, Arc::clone(&is_idle))
                .and_then(|_| flag::register_usize(signal, Arc::clone(&pending), signal as usize));
        }
        Signals { is_idle, pending }
    });

    pub(super) fn isolate(command: &mut Command) {
        SIGNALS.is_idle.store(false, SeqCst);
        command.process_group(0);
    }

    pub(super) fn is_interrupted() -> bool {
        SIGNALS.pending.load(SeqCst) != 0
    }

    pub(super) fn kill(leader: &Child) {
        let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
    }

    pub(super) fn release() {
        SIGNALS.is_idle.store(true, SeqCst);
        if is_interrupted() {
            let _ = low_level::emulate_default_handler(SIGNALS.pending.load(SeqCst) as i32);
        }
    }
}
