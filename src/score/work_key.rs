//! What the scores of one workout have in common, on whatever day and beside whatever else.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::contest::Contest;
use crate::program::nodes::{Node, NodeId, Nodes};
use crate::program::{Division, Loop, Movement, Program, Progression, Statement, Value, sameness};
use crate::resolved::{Options, Resolved};
use crate::runtime::Runtime;

impl Program {
    /// A key for each of the [scores of a run](crate::Runtime::scores). Scores with equal keys are
    /// for the same work, so the best of them is a personal record.
    ///
    /// It is [`has_same_work`](Self::has_same_work) for one part, with the division and the choices
    /// settled, and with a note on a movement, such as `each leg`, as a difference. Do not store a key, as a later release may spell it in another way.
    ///
    /// ```
    /// use wodloop::{Division, Options};
    ///
    /// let day = wodloop::parse("Strength\nDeadlift 5x3\n\nMetcon\n30 snatches 135/95 lb for time")?;
    /// let alone = wodloop::parse("For time\n30 Snatch (95#)")?;
    /// let options = Options::default().with_division(Division::Women);
    /// assert_eq!(day.program.work_keys(&options)[1], alone.program.work_keys(&options)[0]);
    /// # Ok::<(), wodloop::ParseError>(())
    /// ```
    pub fn work_keys(&self, options: &Options) -> Vec<String> {
        self.resolve(options).work_keys()
    }
}

impl Runtime {
    /// The [key](Program::work_keys) of each of its scores. A restored run has the parts that it was
    /// saved with, which may not be those that its program would have today.
    pub fn work_keys(&self) -> Vec<String> {
        self.resolved().work_keys()
    }
}

impl Resolved {
    fn work_keys(&self) -> Vec<String> {
        let (nodes, options) = (self.nodes(), self.options());
        let key = |Contest { work, kind, sets, is_a_tabata, .. }: Contest<'_>| {
            let ids = statements_of(nodes, &work);
            let first = ids.first().map_or(0, |&it| nodes[it].work.start);
            let (kind, sets) = (kind as u8, sets.map_or(0, |it| it as u8 + 1));
            let (offset, steps, loops) =
                (work.start - first, work.len(), options.use_new_loop_behavior);
            let own = ids.iter().flat_map(|&id| nodes.descend(id));
            let notes = own.flat_map(Node::movements).filter_map(|it| it.note.as_deref());
            let notes = Vec::from_iter(notes).join(";").to_ascii_lowercase();
            let mut statements = Vec::from_iter(ids.iter().map(|&id| nodes.rebuild(id)));
            take_sides(&mut statements, options.division);
            let script = sameness::script(statements);
            format!("{kind} {sets} {is_a_tabata} {offset} {steps} {loops} {notes} {script}")
        };
        Contest::all(self).into_iter().map(key).collect()
    }
}

/// The fewest statements that hold all of `work`, and all that is said of how to do it.
fn statements_of(nodes: &Nodes, work: &Range<u32>) -> Vec<NodeId> {
    let mut ids = Vec::from([Nodes::ROOT]);
    while let [only] = ids[..]
        && nodes[only].header().is_some_and(sameness::only_groups)
    {
        let children = nodes.children_of(&nodes[only]);
        let first = children.partition_point(|it| it.work.end <= work.start);
        let end = children.partition_point(|it| it.work.start < work.end);
        ids = (first..end).map(|it| nodes[only].child(it as u32)).collect();
    }
    ids
}

/// Leaves each pair in `statements` with the one number that is for `division`.
fn take_sides(statements: &mut [Statement], division: Option<Division>) {
    for statement in statements {
        match statement {
            Statement::Rest(_) => {}
            Statement::Work(work) => {
                work.movements.iter_mut().for_each(|it| take_sides_of(it, division));
            }
            Statement::Loop(Loop { body, vest, interrupt, .. }) => {
                take_sides(body, division);
                vest.iter_mut().for_each(|it| take_side(&mut it.amount, division));
                interrupt.iter_mut().for_each(|it| take_sides(&mut it.steps, division));
            }
        }
    }
}

fn take_sides_of(own: &mut Movement, division: Option<Division>) {
    let later = own.by_round.as_deref_mut();
    let (counts, measures) = later
        .map(|it| ([&mut it.reps, &mut it.calories], [&mut it.load, &mut it.distance]))
        .unzip();

    let first = [own.reps.as_mut(), own.calories.as_mut()].into_iter().flatten();
    first
        .chain(counts.into_iter().flatten().flat_map(listed))
        .for_each(|it| take_side(it, division));
    let lengths =
        [&mut own.distance, &mut own.height].into_iter().flatten().map(|it| &mut it.amount);
    let first = lengths.chain(own.load.as_mut().map(|it| &mut it.amount));
    first
        .chain(measures.into_iter().flatten().flat_map(listed))
        .for_each(|it| take_side(it, division));
}

fn listed<T, Increment>(later: &mut Option<Progression<T, Increment>>) -> &mut [T] {
    if let Some(Progression::Then(amounts)) = later { amounts } else { &mut [] }
}

fn take_side<T: Copy>(value: &mut Value<T>, division: Option<Division>) {
    if let (Value::Pair { .. }, Some(side)) = (*value, value.resolve(division)) {
        *value = Value::Exactly(side);
    }
}
