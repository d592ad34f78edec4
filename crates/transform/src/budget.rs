//! What one run or query may use, however it is sliced.

use model::{Observer, Store};
use script::Program;
use syntax::limits;
use vm::{Cause, Failure, Fuel, Machine, Status};

/// What is left out has a default that grows with the model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    pub fuel: Option<u64>,
    /// In bytes, beyond the source models.
    pub memory: Option<u64>,
}

const FUEL: u64 = 100_000_000;
const FUEL_PER_ELEMENT: u64 = 2_000;
const MEMORY: u64 = 256 << 20;
const MEMORY_PER_ELEMENT: u64 = 1 << 10;

/// A machine, with the fuel that its activity has left.
#[derive(Clone, Debug)]
pub(crate) struct Metered {
    pub(crate) machine: Machine,
    limit: u64,
    left: Fuel,
}

impl Metered {
    pub(crate) fn new(budget: Budget, store: &Store) -> Metered {
        let elements = store.element_count() as u64;
        let limit = budget.fuel.unwrap_or(FUEL + FUEL_PER_ELEMENT * elements);
        let memory = (budget.memory).unwrap_or(MEMORY + MEMORY_PER_ELEMENT * elements);
        Metered {
            machine: Machine::new(memory),
            limit,
            left: Fuel::new(limit),
        }
    }

    /// Goes on within a slice. Once there is an outcome, the next activity has all the fuel again.
    pub(crate) fn advance(
        &mut self,
        program: &Program,
        store: &mut Store,
        slice: &mut Fuel,
        host: &mut dyn Observer,
    ) -> Option<Result<(), Failure>> {
        let allowed = slice.0.min(self.left.0);
        let mut fuel = Fuel(allowed);
        let status = self.machine.run(program, store, &mut fuel, host);
        slice.0 -= allowed - fuel.0;
        self.left.0 -= allowed - fuel.0;
        let outcome = match status {
            Status::Idle => Ok(()),
            Status::Failed(failure) => Err(*failure),
            Status::Paused if !self.left.is_spent() => return None,
            Status::Paused => {
                let (stopped, limit) = (self.machine.abort(program, store, host), self.limit);
                Err(Failure {
                    cause: Cause::Fuel,
                    message: format!(
                        "this does not end within the limit of {} fuel",
                        limits::grouped(limit)
                    ),
                    callers: stopped.map(|own| own.callers).unwrap_or_default(),
                })
            }
        };
        self.left = Fuel::new(self.limit);
        Some(outcome)
    }
}
