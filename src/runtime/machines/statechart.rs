//! Declares the states of a statig machine from one table.
//!
//! statig's own `#[state_machine]` numbers the states in the order of a `HashMap`, so that each
//! build has other machine code. A press then costs up to 3% more or less from one build to the
//! next, which no gate on instructions or flash can allow for.

/// Writes the enums `State` and `Superstate` of a machine, and what statig needs of them.
///
/// A row names a state, the superstate that it is in, the method that hears its signals, and the
/// methods that run on entry and on exit. The machine starts in `State::Pending`.
macro_rules! statechart {
    ($machine:ident: superstates $superstates:tt states $states:tt) => {
        statechart!($machine, Superstate $superstates);
        statechart!($machine, State $states);

        impl statig::blocking::IntoStateMachine for $machine {
            type Event<'a> = Signal;
            type Context<'a> = Cx<'a>;
            type State = State;
            type Superstate<'a> = Superstate;

            fn initial() -> State {
                State::Pending
            }
        }
    };
    ($machine:ident, $level:ident {
        $($state:ident $(in $parent:ident)? => $handler:ident $(, entry $entry:ident)? $(, exit $exit:ident)?;)*
    }) => {
        #[derive(Clone, Copy, Debug)]
        pub enum $level {
            $($state),*
        }

        impl statig::blocking::$level<$machine> for $level {
            fn call_handler(
                &mut self,
                machine: &mut $machine,
                event: &Signal,
                context: &mut Cx<'_>,
            ) -> Reaction<State> {
                match self {
                    $(Self::$state => machine.$handler(context, event),)*
                }
            }

            fn call_entry_action(&mut self, machine: &mut $machine, context: &mut Cx<'_>) {
                match self {
                    $(Self::$state => { $(machine.$entry(context))? })*
                }
            }

            #[allow(unused_variables, reason = "no superstate has an exit action")]
            fn call_exit_action(&mut self, machine: &mut $machine, context: &mut Cx<'_>) {
                match self {
                    $(Self::$state => { $(machine.$exit(context))? })*
                }
            }

            fn superstate(&mut self) -> Option<Superstate> {
                match self {
                    $($(Self::$state => Some(Superstate::$parent),)?)*
                    _ => None,
                }
            }
        }
    };
}

pub(super) use statechart;
