//! Tests that the diagrams in docs/architecture.md match the transitions that the machines make.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fmt::Debug;

/// A machine's kind, and the state that it left, the signal and the state that it entered.
pub type Transition = (&'static str, [String; 3]);

thread_local! {
    /// What the machines of this thread have done, while someone is watching.
    static SEEN: RefCell<Option<BTreeSet<Transition>>> = const { RefCell::new(None) };
}

/// The pseudo-state that stands for `carry_on`.
const CHOICE: &str = "carry_on";
const START: &str = "[*]";

/// The transitions that the machines make during `work`.
pub fn record<T>(work: impl FnOnce() -> T) -> (T, BTreeSet<Transition>) {
    SEEN.set(Some(BTreeSet::new()));
    (work(), SEEN.take().unwrap_or_default())
}

/// Takes a machine as it is before `signal`. What it gives takes the machine afterwards, and
/// whether that has commanded anything, which tells a transition to the same state from none.
pub fn watch(
    (kind, state): (&'static str, &dyn Debug),
    signal: &dyn Debug,
) -> impl FnOnce(&dyn Debug, bool) + use<> {
    let before = SEEN.with_borrow(Option::is_some).then(|| (name(state), name(signal)));
    move |state, has_commanded| {
        let Some((from, signal)) = before else { return };
        let to = name(state);
        if from != to || has_commanded {
            SEEN.with_borrow_mut(|seen| {
                seen.as_mut().map(|it| it.insert((kind, [from, signal, to])))
            });
        }
    }
}

/// `childdone` for `ChildDone`, and `done` for `Done { ending: Cut }`.
fn name(variant: &dyn Debug) -> String {
    let mut name = format!("{variant:?}");
    name.truncate(name.find([' ', '(']).unwrap_or(name.len()));
    name.make_ascii_lowercase();
    name
}

/// One mermaid diagram, whose `%%` line names the machines that it is of.
struct Diagram {
    machines: Vec<&'static str>,
    /// The superstate of each state that has one.
    parents: HashMap<&'static str, &'static str>,
    /// One for each signal of each arrow.
    arrows: Vec<(&'static str, String, &'static str)>,
}

impl Diagram {
    fn all() -> impl Iterator<Item = Self> {
        let blocks = include_str!("../../docs/architecture.md").split("```mermaid").skip(1);
        blocks.filter_map(|it| it.split("```").next()).map(Self::read)
    }

    fn read(text: &'static str) -> Self {
        let mut diagram =
            Self { machines: Vec::new(), parents: HashMap::new(), arrows: Vec::new() };
        let mut around: Vec<&str> = Vec::new();
        for line in text.lines().map(str::trim) {
            if let Some((from, rest)) = line.split_once(" --> ") {
                let (to, signals) = rest.split_once(": ").unwrap_or((rest, ""));
                let signals = signals.split(", ").map(|it| it.replace(' ', ""));
                diagram.arrows.extend(signals.map(|signal| (from, signal, to)));
                continue;
            }
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["%%", ref machines @ ..] => diagram.machines = machines.into(),
                ["}"] => _ = around.pop(),
                ["state", name, "{"] => {
                    diagram.parents.extend(around.last().map(|&parent| (name, parent)));
                    around.push(name);
                }
                [name] => diagram.parents.extend(around.last().map(|&parent| (name, parent))),
                _ => {}
            }
        }
        diagram
    }

    fn is_within(&self, state: &str, outer: &str) -> bool {
        state == outer
            || self.parents.get(state).is_some_and(|parent| self.is_within(parent, outer))
    }

    /// The arrows that draw a transition: one, or two by way of the choice.
    fn drawing(&self, [from, signal, to]: &[String; 3]) -> Vec<usize> {
        let arrows = || self.arrows.iter().enumerate();
        let leaves = |target: &str| {
            // An arrow from a superstate to itself is a transition that stays in any state inside it.
            let ends_so =
                |it: &(&str, String, &str)| it.2 == target || (it.0 == it.2 && from == target);
            arrows().find(|(_, it)| self.is_within(from, it.0) && it.1 == *signal && ends_so(it))
        };
        let chosen = arrows().find(|(_, it)| it.0 == CHOICE && it.2 == to);
        match (leaves(to), leaves(CHOICE).zip(chosen)) {
            (Some(direct), _) => vec![direct.0],
            (None, both) => {
                both.into_iter().flat_map(|(first, second)| [first.0, second.0]).collect()
            }
        }
    }

    fn faults(&self, machine: &str, seen: &BTreeSet<Transition>) -> Vec<String> {
        let own = || seen.iter().filter(|it| it.0 == machine).map(|it| &it.1);
        let is_reached = |state: &str| own().any(|it| self.is_within(&it[0], state));
        let taken: BTreeSet<usize> = own().flat_map(|it| self.drawing(it)).collect();
        let is_taken = |index: &usize| match self.arrows[*index] {
            (START, _, first) => is_reached(first),
            _ => taken.contains(index),
        };
        let undrawn =
            own().filter(|it| self.drawing(it).is_empty()).map(|it| format!("{it:?} is not drawn"));
        let untaken = (0..self.arrows.len())
            .filter(|it| !is_taken(it))
            .map(|it| format!("{:?} is never taken", self.arrows[it]));
        let unreached = self
            .parents
            .keys()
            .filter(|it| !is_reached(it))
            .map(|it| format!("{it} is never reached"));
        undrawn.chain(untaken).chain(unreached).map(|fault| format!("{machine}: {fault}")).collect()
    }
}

/// Each transition that is made but not drawn, and each state or arrow that is drawn but not made.
pub fn faults(seen: &BTreeSet<Transition>) -> Vec<String> {
    let diagrams: Vec<Diagram> = Diagram::all().collect();
    let of = |machine| match diagrams.iter().find(|it| it.machines.contains(&machine)) {
        Some(diagram) => diagram.faults(machine, seen),
        None => vec![format!("{machine} has no diagram")],
    };
    ["Fixed", "RepScheme", "TimeBound", "Interval", "Leaf"].into_iter().flat_map(of).collect()
}

#[test]
fn an_arrow_that_is_missing_or_never_taken_is_a_fault() {
    let diagram = Diagram::read("%% Leaf\nstate active {\nlocked\n}\nactive --> done: bell, end");
    let made = |signal: &str| ("Leaf", ["locked", signal, "done"].map(String::from));
    assert_eq!(diagram.faults("Leaf", &[made("bell"), made("end")].into()), [""; 0]);
    assert_eq!(
        diagram.faults("Leaf", &[made("bell"), made("next")].into()),
        [
            r#"Leaf: ["locked", "next", "done"] is not drawn"#,
            r#"Leaf: ("active", "end", "done") is never taken"#
        ]
    );
}
