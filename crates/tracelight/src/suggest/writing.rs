//! Turns a promising run into a short test, and finds out by running it what it achieves.

use language::Engine;
use syntax::{TokenKind, quote, unquote};
use tdl::Verdict;

use super::goal::Aim;
use super::runs::Run;
use super::search::{Finding, Search};
use super::stimuli::{Script, literals};
use crate::mutate::perform;
use crate::play;

/// The most shorter scripts that are tried.
const SHRINKS: usize = 100;

/// The most events that a test expects, and the most checks that it makes unasked.
const EVENTS: usize = 30;
const CHECKS: usize = 3;

/// The most differences that are tried, one by one, as the check that kills a rival.
const ATTEMPTS: usize = 8;

impl Search {
    /// The aim is mounted. Nothing if no assertion can say what the run shows.
    pub(super) fn write_test(&mut self, run: Run, purpose: Aim) -> Option<()> {
        let run = self.shrink(run, purpose);
        let rival = matches!(purpose, Aim::Kill(_))
            .then(|| self.on_double(&run.test))
            .flatten();
        let needs_events = rival
            .as_ref()
            .is_some_and(|own| own.passes && own.events != run.sight.events);
        let expecting = (self.probes.expects || needs_events).then(|| self.expecting(&run.script));
        let mut lines = expecting.flatten().unwrap_or_else(|| run.script.clone());

        // A test says what the suite's tests say, as far as the run has changed it.
        let (first_check, is_silent) = (lines.len(), lines.len() == run.script.len());
        let changed: Vec<usize> = run.sight.differences(&self.rest).collect();
        for probe in changed {
            let checks = lines.len() - first_check;
            let is_wanted =
                probe < self.probes.usual || is_silent && checks == 0 && rival.is_none();
            if is_wanted && checks < CHECKS {
                lines.extend(self.assertion(&run, probe));
            }
        }
        if let Some(rival) = rival.filter(|_| !self.kills(&lines, purpose)) {
            let mut differences = run.sight.differences(&rival).take(ATTEMPTS);
            lines = differences.find_map(|probe| {
                // It goes first, since a check that names what the rival lacks ends the test.
                let (check, mut longer) = (self.assertion(&run, probe)?, lines.clone());
                longer.retain(|line| *line != check);
                longer.insert(first_check.min(longer.len()), check);
                self.kills(&longer, purpose).then_some(longer)
            })?;
        }
        let whole = self.try_out(lines)?;
        self.keep(whole, purpose)
    }

    /// Leaves out statements, and parts of strings, for as long as the aim is still served.
    fn shrink(&mut self, mut run: Run, aim: Aim) -> Run {
        let mut skipped = 0;
        for _ in 0..SHRINKS {
            let Some(script) = shorter(&run.script).nth(skipped) else {
                break;
            };
            match self.try_out(script).filter(|own| self.serves(own, aim)) {
                Some(better) => (run, skipped) = (better, 0),
                None => skipped += 1,
            }
        }
        run
    }

    /// The script with each event expected after the statement that brings it about.
    fn expecting(&mut self, script: &[String]) -> Option<Script> {
        let (mut lines, mut known) = (Vec::new(), 0);
        for end in 1..=script.len() {
            self.replay(&script[..end].join("\n;"))?;
            let events = std::iter::from_fn(|| self.engine.take_event()).take(EVENTS + 1);
            let events: Vec<_> = events.collect();
            (events.len() <= EVENTS).then_some(())?;
            let expect = |own| format!("expect {}", play::event(&self.stage, &self.engine, own));
            lines.push(script[end - 1].clone());
            lines.extend(events.iter().skip(known).map(expect));
            known = events.len();
        }
        self.replay(&lines.join("\n;")).map(|()| lines)
    }

    /// A statement that holds after a run, of what a probe sees then.
    fn assertion(&mut self, run: &Run, probe: usize) -> Option<String> {
        let body = run.script.join("\n;");
        self.replay(&body)?;
        let ways = self.probes.assertions(&self.stage, &mut self.engine, probe);
        // An `expect` of state does not make a test mind left-over events.
        ways.into_iter()
            .find(|way| self.replay(&format!("{body}\n;{way}")).is_some())
    }

    /// Nothing unless the statements pass on the model.
    fn replay(&mut self, body: &str) -> Option<()> {
        let test = play::link(&self.stage, self.stage.model(), body).ok()?;
        let (verdict, fuel) = perform(&mut self.engine, &test, self.budget, &mut ());
        self.charge(fuel);
        (verdict == Verdict::Pass).then_some(())
    }

    /// As the suite would find it: with the test's names looked up in the rival.
    fn kills(&mut self, lines: &[String], aim: Aim) -> bool {
        let Aim::Kill(rival) = aim else { return false };
        let mut engine = self.engine.clone();
        engine.renew(self.budget);
        if engine
            .edit(|store| self.rivals[rival].apply(store))
            .is_err()
        {
            return false;
        }
        play::link(&self.stage, engine.model(), &lines.join("\n;")).is_ok_and(|test| {
            let (verdict, fuel) = perform(&mut engine, &test, self.budget, &mut ());
            self.charge(fuel);
            verdict == Verdict::Fail
        })
    }

    fn keep(&mut self, whole: Run, purpose: Aim) -> Option<()> {
        // The copy has the test's checks compiled, which spares each rival that work.
        self.double = self.engine.clone();
        let mut aims = Vec::new();
        for index in 0..self.goals.len() {
            let (aim, is_near) = (
                self.goals[index].aim,
                self.goals[index].is_near(&whole.reads),
            );
            let is_met = match aim {
                Aim::Kill(_) => {
                    is_near
                        && self.mount(aim)
                        && self.on_double(&whole.test).is_some_and(|own| !own.passes)
                        && self.kills(&whole.script, aim)
                }
                _ => whole.reached.contains(&aim),
            };
            aims.extend(is_met.then_some(aim));
        }
        aims.contains(&purpose).then_some(())?;
        for goal in &mut self.goals {
            goal.is_met |= aims.contains(&goal.aim);
        }
        self.findings.push(Finding {
            lines: whole.script,
            purpose,
            aims,
        });
        Some(())
    }
}

/// The scripts that lack a run of statements or of characters, the largest cuts first.
fn shorter(script: &Script) -> impl Iterator<Item = Script> + '_ {
    let without_statements =
        cuts(script.len()).map(|cut| [&script[..cut.start], &script[cut.end..]].concat());
    let without_characters = script
        .iter()
        .enumerate()
        .flat_map(move |(line, statement)| {
            let strings = literals(statement)
                .into_iter()
                .filter(|own| own.0 == TokenKind::String);
            strings.flat_map(move |(_, range)| {
                let text: Vec<char> = unquote(&statement[range.clone()]).chars().collect();
                cuts(text.len()).map(move |cut| {
                    let kept: String = text[..cut.start].iter().chain(&text[cut.end..]).collect();
                    let mut script = script.clone();
                    script[line].replace_range(range.clone(), &quote(&kept, '"'));
                    script
                })
            })
        });
    without_statements.chain(without_characters)
}

/// Stretches of a sequence, from its end: halves, quarters and so on, then all pairs and singles.
fn cuts(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let halves = std::iter::successors(Some(length / 2), |size| Some(size / 2));
    let sizes = halves.take_while(|&size| size > 2).chain([2, 1]);
    sizes
        .filter(move |&size| size < length)
        .flat_map(move |size| {
            let stride = if size > 2 { size } else { 1 };
            (size..=length)
                .rev()
                .step_by(stride)
                .map(move |end| end - size..end)
        })
}
