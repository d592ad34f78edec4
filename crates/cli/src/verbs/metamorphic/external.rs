//! A program that the user names, as a processor.
//!
//! It gets a test case as JSON on its standard input and the models' paths as its last arguments,
//! and prints a line `NAME=VALUE` for each output feature.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tracelight::Processor;
use tracelight::report::TestCase;

use super::group::Group;
use crate::page::cut;

/// The most megabytes that a run may print.
const PRINTED_MB: u64 = 64;

/// The bounds of the pause between two looks at a run.
const SHORTEST_PAUSE: Duration = Duration::from_micros(200);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub(super) struct External {
    name: String,
    program: PathBuf,
    arguments: Vec<String>,
    limit: Duration,
    /// Those of the test case at hand.
    models: Vec<String>,
}

impl External {
    /// A command is the path of a file, or else words as a shell would split them. No shell runs.
    pub(super) fn parse(written: &str) -> Result<External, &'static str> {
        let is_file = |own: &str| Path::new(own).is_file();
        let is_name = |own: &str| !own.is_empty() && !own.contains([' ', '/', '\\']);
        let (name, command) = match written.split_once('=') {
            Some((name, command)) if is_name(name) && !is_file(written) => (Some(name), command),
            _ => (None, written),
        };
        let words = match is_file(command) {
            true => vec![command.to_owned()],
            false => shlex::split(command).ok_or("a quote in it is not closed")?,
        };
        let (first, arguments) = words.split_first().ok_or("it names no program")?;
        let script = words.iter().find(|own| is_file(own)).unwrap_or(first);
        let stem = Path::new(script).file_stem().and_then(|own| own.to_str());
        let here = path::absolute(first).ok().filter(|_| is_file(first));
        Ok(External {
            name: name.or(stem).unwrap_or(script).into(),
            program: here.unwrap_or_else(|| first.into()),
            arguments: arguments.to_vec(),
            limit: Duration::MAX,
            models: Vec::new(),
        })
    }

    pub(super) fn limited_to(&self, limit: Duration) -> External {
        External {
            limit,
            ..self.clone()
        }
    }

    /// Its streams are files, so that it can block on none, and nothing that it starts can either.
    fn run(&self, input: &str) -> io::Result<Result<String, String>> {
        let (mut given, printed, errors) = (
            tempfile::tempfile()?,
            tempfile::tempfile()?,
            tempfile::tempfile()?,
        );
        given.write_all(input.as_bytes())?;
        given.rewind()?;
        let mut command = Command::new(&self.program);
        command
            .args(&self.arguments)
            .args(&self.models)
            .stdin(Stdio::from(given));
        let mut group = Group::start(
            command
                .stdout(printed.try_clone()?)
                .stderr(errors.try_clone()?),
        )?;
        let start = Instant::now();
        let status = loop {
            let status = group.status()?;
            if printed.metadata()?.len() + errors.metadata()?.len() > PRINTED_MB << 20 {
                return Ok(Err(format!(
                    "the program prints more than the limit of {PRINTED_MB} MB"
                )));
            } else if let Some(status) = status {
                break status;
            } else if start.elapsed() > self.limit {
                let limit = self.limit.as_secs_f64();
                return Ok(Err(format!(
                    "the program does not end within the limit of {limit} s, which `--timeout` sets"
                )));
            }
            thread::sleep((start.elapsed() / 8).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
        };
        if status.success() {
            return Ok(Ok(text(printed)?));
        }
        let errors = text(errors)?;
        let last = errors.lines().rfind(|line| !line.trim().is_empty());
        let words = last.map(|line| format!(": {}", cut(line.trim(), 300)));
        Ok(Err(format!(
            "the program fails ({status}){}",
            words.unwrap_or_default()
        )))
    }
}

impl Processor for External {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn generate(&mut self, case: &TestCase) -> Result<String, String> {
        self.models = case.models.iter().map(|own| own.path.clone()).collect();
        serde_json::to_string(case).map_err(|error| error.to_string())
    }

    fn execute(&mut self, input: &str) -> Result<String, String> {
        self.run(input)
            .map_err(|error| format!("cannot run `{}`: {error}", self.program.display()))?
    }

    fn features(&mut self, output: &str) -> Result<Vec<(String, String)>, String> {
        let pairs = output.lines().filter_map(|line| line.split_once('='));
        Ok(pairs
            .map(|(name, value)| (name.trim().into(), value.trim().into()))
            .collect())
    }
}

fn text(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(PRINTED_MB << 20).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
