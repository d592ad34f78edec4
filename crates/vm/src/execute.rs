//! The instruction loop.

use model::{Kind, Observer, Store, Value};
use script::library::{Call, Fault, operators};
use script::{Comparison, Effect, Instruction, Operand, Program, Register};
use syntax::limits;

use crate::activity::Activity;
use crate::{Cause, Failure, Machine, feature};

/// The cost of a library call, apart from what depends on the size of its values.
const NATIVE_FUEL: i64 = 2;

/// Comparing with a text of up to this many bytes needs no fuel of its own.
const SHORT_TEXT: usize = 64;

/// One activity while it runs.
pub(crate) struct Run<'a> {
    pub(crate) machine: &'a mut Machine,
    pub(crate) program: &'a Program,
    pub(crate) store: &'a mut Store,
    pub(crate) observer: &'a mut dyn Observer,
    pub(crate) activity: Activity,
    pub(crate) fuel: i64,
    pub(crate) stops_at_step: bool,
}

pub(crate) enum Stop {
    Finished(Value),
    Paused,
    Waiting,
}

/// Why the loop over one function's instructions ends.
enum Exit {
    Call(Register, Register, u32),
    Return(Value),
    /// A rarer instruction that needs something outside the function.
    Outside(Instruction),
    /// Fuel or memory is used up.
    Limit,
    Fault(Fault),
}

impl Run<'_> {
    pub(crate) fn execute(&mut self) -> Result<Stop, Box<Failure>> {
        if std::mem::take(&mut self.activity.fresh) {
            self.announce();
        }
        loop {
            if self.store.allocated() > self.machine.next_collection || self.store.is_too_nested() {
                self.reclaim()?;
            }
            if self.fuel <= 0 {
                return Ok(Stop::Paused);
            }
            let result = match self.execute_frame() {
                Exit::Call(to, first, selector) => self.call(to, first, selector).map(|()| None),
                Exit::Return(value) => Ok(self.leave(value)),
                Exit::Outside(instruction) => self.execute_outside(instruction),
                Exit::Limit => Ok(None),
                Exit::Fault(fault) => Err(fault),
            };
            match result {
                Ok(None) if self.activity.frames.len() > limits::CALL_DEPTH => {
                    let message = format!(
                        "calls are nested deeper than the limit of {}",
                        limits::grouped(limits::CALL_DEPTH as u64)
                    );
                    return Err(self.failure(Cause::Depth, message));
                }
                Ok(None) => {}
                Ok(Some(stop)) => return Ok(stop),
                Err(fault) => self.handle(fault)?,
            }
        }
    }

    /// Runs the innermost frame for as long as it needs nothing but its registers and the store.
    #[inline(always)]
    fn execute_frame(&mut self) -> Exit {
        let Run {
            machine,
            program,
            store,
            observer,
            activity,
            ..
        } = self;
        let (program, store): (&Program, &mut Store) = (program, store);
        let Some(frame) = activity.frames.last_mut() else {
            return Exit::Limit;
        };
        let function = &program[frame.function];
        let code = &function.code[..];
        let registers = &mut activity.registers[frame.base as usize..];
        let constants = &machine.constants[function.first_constant as usize..];
        let accesses = &program.accesses[..];
        let logs_reads = machine.reads.is_some() || store.logs_reads();
        let (room, next_collection) = (machine.memory, machine.next_collection);
        let (mut next, mut fuel) = (frame.next as usize, self.fuel);

        macro_rules! get {
            ($operand:expr) => {
                operand(registers, constants, $operand)
            };
        }
        macro_rules! put {
            ($register:expr, $value:expr) => {{
                let value = $value;
                registers[usize::from($register.0)] = value;
            }};
        }
        let exit = loop {
            macro_rules! attempt {
                ($result:expr) => {
                    match $result {
                        Ok(value) => value,
                        Err(fault) => break Exit::Fault(fault),
                    }
                };
            }
            /// Follows every instruction whose work or memory depends on the size of its values.
            macro_rules! settle {
                () => {{
                    fuel -= store.take_work() as i64;
                    if fuel <= 0 || store.allocated() > next_collection || store.is_too_nested() {
                        break Exit::Limit;
                    }
                }};
            }
            macro_rules! go_back {
                ($target:expr) => {{
                    fuel -= (next - $target as usize) as i64;
                    next = $target as usize;
                    if fuel <= 0 {
                        break Exit::Limit;
                    }
                }};
            }
            let instruction = &code[next];
            next += 1;
            match *instruction {
                Instruction::Move { to, from } => put!(to, *get!(from)),
                Instruction::Get { to, object, table } => {
                    match feature::stored(accesses, store, get!(object), table) {
                        Some(value) if !logs_reads => put!(to, *value),
                        _ => put!(
                            to,
                            attempt!(feature::get(
                                program,
                                store,
                                &mut machine.reads,
                                *get!(object),
                                table
                            ))
                        ),
                    }
                }
                Instruction::GetSequence { to, object, table } => {
                    let value = match feature::stored(accesses, store, get!(object), table) {
                        Some(value) if !logs_reads => *value,
                        _ => attempt!(feature::get(
                            program,
                            store,
                            &mut machine.reads,
                            *get!(object),
                            table
                        )),
                    };
                    match value {
                        Value::List(kind, list) if kind.is_collection() => {
                            put!(to, Value::List(Kind::Sequence, list))
                        }
                        other => put!(to, other),
                    }
                }
                Instruction::Update {
                    update,
                    object,
                    value,
                    table,
                } => {
                    let result = feature::update(
                        program,
                        store,
                        update,
                        get!(object),
                        *get!(value),
                        table,
                        room,
                    );
                    if store.has_writes() {
                        store
                            .take_writes()
                            .into_iter()
                            .for_each(|write| observer.write(store, write));
                    }
                    attempt!(result);
                    fuel -= NATIVE_FUEL;
                    settle!();
                }
                Instruction::Arithmetic {
                    operator,
                    to,
                    left,
                    right,
                } => {
                    let (left, right) = (get!(left), get!(right));
                    if let (&Value::Integer(a), &Value::Integer(b)) = (left, right)
                        && let Some(result) = operators::integers(operator, a, b)
                    {
                        put!(to, Value::Integer(result));
                    } else {
                        let mut call = Call {
                            store,
                            arguments: &[*left, *right],
                            room,
                        };
                        put!(to, attempt!(operators::arithmetic(operator, &mut call)));
                        settle!();
                    }
                }
                Instruction::Concat { to, left, right } => {
                    put!(
                        to,
                        attempt!(operators::concat(store, *get!(left), *get!(right), room))
                    );
                    settle!();
                }
                Instruction::Size { to, list } => match get!(list) {
                    Value::List(_, list) => put!(to, Value::Integer(list.len() as i64)),
                    other => put!(to, Value::Integer(i64::from(!other.is_null()))),
                },
                Instruction::IsKindOf { to, value, class } => {
                    let holds = matches!(*get!(value), Value::Element(element) if store.is_a(element, class));
                    put!(to, Value::Boolean(holds));
                }
                Instruction::Push { list, value } => {
                    let value = *get!(value);
                    if let Value::List(_, items) = &mut registers[usize::from(list.0)] {
                        *items = store.append(*items, value);
                    }
                    settle!();
                }
                Instruction::Create { to, class } => {
                    put!(to, Value::Element(store.create(class)));
                    fuel -= NATIVE_FUEL;
                    settle!();
                }
                Instruction::Native {
                    to,
                    native,
                    count,
                    arguments,
                } => {
                    let (mut values, count) = ([Value::Null; 4], usize::from(count).min(4));
                    for index in 0..count {
                        values[index] = *get!(arguments[index]);
                    }
                    let mut call = Call {
                        store,
                        arguments: &values[..count],
                        room,
                    };
                    put!(
                        to,
                        attempt!((program.natives[usize::from(native)].run)(&mut call))
                    );
                    fuel -= NATIVE_FUEL;
                    settle!();
                }
                Instruction::Require { value } => {
                    if matches!(get!(value), Value::Invalid) {
                        break Exit::Fault(Fault::Invalid);
                    }
                }
                Instruction::Jump { target } => next = target as usize,
                Instruction::Loop { target } => go_back!(target),
                Instruction::JumpIf {
                    when,
                    value,
                    target,
                } => match *get!(value) {
                    Value::Boolean(truth) if truth == when => next = target as usize,
                    Value::Boolean(_) => {}
                    other => break Exit::Fault(Fault::expected(store, "`true` or `false`", other)),
                },
                Instruction::JumpIfNull {
                    when,
                    value,
                    target,
                } => {
                    if matches!(get!(value), Value::Null) == when {
                        next = target as usize;
                    }
                }
                Instruction::JumpIfCompares {
                    when,
                    comparison,
                    left,
                    right,
                    target,
                } => {
                    let holds = match (get!(left), get!(right), comparison) {
                        (Value::Integer(a), Value::Integer(b), _) => comparison.holds(a.cmp(b)),
                        (
                            Value::Element(a),
                            Value::Element(b),
                            Comparison::Equal | Comparison::Unequal,
                        ) => (a == b) == (comparison == Comparison::Equal),
                        (
                            &Value::Text(a),
                            &Value::Text(b),
                            Comparison::Equal | Comparison::Unequal,
                        ) if b.len() <= SHORT_TEXT => {
                            (a.len() == b.len() && store.starts_with(a, b))
                                == (comparison == Comparison::Equal)
                        }
                        (&left, &right, _) => {
                            let holds =
                                attempt!(operators::compare(store, comparison, left, right));
                            fuel -= store.take_work() as i64;
                            holds
                        }
                    };
                    if holds == when {
                        next = target as usize;
                    }
                }
                Instruction::Next { item, list, target } => match &mut registers
                    [usize::from(list.0)]
                {
                    Value::List(_, rest) if !rest.is_empty() => {
                        let first = store.items(*rest)[0];
                        *rest = rest.slice(1..rest.len());
                        put!(item, first);
                        go_back!(target);
                    }
                    Value::List(..) | Value::Null => {}
                    &mut other => break Exit::Fault(Fault::expected(store, "a collection", other)),
                },
                Instruction::Return { value } => break Exit::Return(*get!(value)),
                Instruction::Call {
                    to,
                    first,
                    selector,
                } => break Exit::Call(to, first, selector),
                Instruction::Wake => activity.polling = false,
                Instruction::AllInstances { .. }
                | Instruction::Effect { .. }
                | Instruction::Request { .. }
                | Instruction::CallExactly { .. }
                | Instruction::Wait { .. } => break Exit::Outside(*instruction),
            }
        };
        frame.next = next as u32;
        self.fuel = fuel;
        exit
    }

    #[inline(never)]
    fn execute_outside(&mut self, instruction: Instruction) -> Result<Option<Stop>, Fault> {
        match instruction {
            Instruction::CallExactly {
                to,
                first,
                function,
            } => self.call_exactly(to, first, function)?,

            Instruction::Wait { target } => {
                self.activity
                    .frames
                    .last_mut()
                    .into_iter()
                    .for_each(|frame| frame.next = target);
                return Ok(Some(Stop::Waiting));
            }
            Instruction::Effect { effect, to, value } => {
                let result = self.effect(effect, self.read(value))?;
                self.write(to, result);
            }
            Instruction::Request {
                to,
                first,
                count,
                service,
            } => {
                let first = self.base() + usize::from(first.0);
                let arguments = &self.activity.registers[first..][..usize::from(count)];
                let held = &mut self.machine.held;
                let result = self.observer.serve(self.store, held, service, arguments);
                self.write(to, result.map_err(Fault::new)?);
                self.fuel -= NATIVE_FUEL;
            }
            Instruction::AllInstances { to, class } => {
                let instances = feature::instances(self.machine, self.store, class);
                self.write(to, instances);
            }
            _ => {}
        }
        self.fuel -= self.store.take_work() as i64;
        Ok(None)
    }

    fn effect(&mut self, effect: Effect, value: Value) -> Result<Value, Fault> {
        match (effect, value) {
            (Effect::Elapse, Value::Integer(time @ 0..)) => {
                self.machine.clock = self.machine.clock.saturating_add(time);
                return Ok(Value::Integer(self.machine.clock));
            }
            (Effect::Elapse, _) => {
                return Err(Fault::expected(
                    self.store,
                    "a duration of 0 or more",
                    value,
                ));
            }
            _ => {}
        }
        let line = operators::spell(self.store, value, self.machine.memory)?;
        // A host may keep every line, so printing is charged by the byte.
        self.fuel -= 64 + line.len() as i64;
        if effect == Effect::Print {
            self.observer.print(self.store.text(line));
        } else if self.machine.warnings.len() < limits::DIAGNOSTICS {
            self.machine.warnings.push(self.store.text(line).to_owned());
        }
        Ok(Value::Null)
    }

    #[cold]
    fn reclaim(&mut self) -> Result<(), Box<Failure>> {
        if self.store.is_too_nested() {
            let message = format!(
                "collections are nested deeper than the limit of {} levels",
                limits::NESTING
            );
            return Err(self.failure(Cause::Depth, message));
        }
        if self
            .machine
            .collect(self.program, self.store, &mut self.activity)
        {
            return Ok(());
        }
        Err(self.out_of_memory())
    }

    pub(crate) fn out_of_memory(&self) -> Box<Failure> {
        let message = format!(
            "this needs more memory than the limit of {} MB",
            self.machine.memory >> 20
        );
        self.failure(Cause::Memory, message)
    }

    pub(crate) fn failure(&self, cause: Cause, message: String) -> Box<Failure> {
        Box::new(Failure::new(
            cause,
            message,
            &self.activity,
            self.program,
            self.store,
        ))
    }

    #[inline]
    pub(crate) fn base(&self) -> usize {
        self.activity
            .frames
            .last()
            .map_or(0, |frame| frame.base as usize)
    }

    #[inline]
    fn read(&self, value: Operand) -> Value {
        let first = self
            .activity
            .frames
            .last()
            .map_or(0, |frame| self.program[frame.function].first_constant);
        *operand(
            &self.activity.registers[self.base()..],
            &self.machine.constants[first as usize..],
            value,
        )
    }

    #[inline]
    pub(crate) fn write(&mut self, to: Register, value: Value) {
        let index = self.base() + usize::from(to.0);
        self.activity.registers[index] = value;
    }
}

#[inline(always)]
fn operand<'a>(registers: &'a [Value], constants: &'a [Value], operand: Operand) -> &'a Value {
    match operand.0.checked_sub(Operand::CONSTANT) {
        None => &registers[usize::from(operand.0)],
        Some(index) => &constants[usize::from(index)],
    }
}
