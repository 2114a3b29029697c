//! Steps that lack an amount or a known name. One passes in silence only where it is plainly
//! something to do.

use super::tree::{Block, Lead, Margin, Node, NodeKind, Reach, Section};
use crate::english::atoms::Page;
use crate::english::claim::{Claim, Harmless};
use crate::english::clauses::{Detail, Exercise, Field, StepClause};
use crate::english::problem::Problem;
use crate::english::rows::Bullet;
use crate::lex::kind::{Kind, Significance};
use crate::lex::span::Spanned;
use crate::program::{LengthUnit, Millis, Value};

/// From here on, a time may be that of a whole workout.
const SHORTEST_WORKOUT: Millis = Millis::from_secs(5 * 60);

/// What the headers around a list of steps say of it.
#[derive(Clone, Copy, Default)]
struct Context {
    /// A header, a slot or a label says how much to do, or that something is to be done.
    is_given_work: bool,
    /// It is marked as a list of steps: indented under a header, or on the line of one.
    is_marked: bool,
    /// It is under English, where lines that are no steps stand among those that are.
    is_english: bool,
    /// It is the body of a header.
    is_a_body: bool,
    /// Its section has other workouts.
    is_among_others: bool,
    /// Its section is a warm-up or the like, whose movements are too many to know.
    is_a_drill: bool,
}

pub fn check(page: &Page<'_>, sections: &[Section], margin: &mut Margin) {
    let pieces = || sections.iter().flat_map(|section| &section.pieces);
    // One line can be nothing but the workout.
    let is_one_line =
        pieces().flat_map(|piece| &piece.nodes).take(2).map(|it| it.steps().len()).eq([1]);
    for section in sections {
        let is_english = section.heading.is_some();
        let (is_marked, is_among_others) = (is_one_line && !is_english, section.pieces.len() > 1);
        let is_a_drill = section.is_unscored();
        // Such a section may only list what to do.
        let is_a_list = (is_a_drill || section.planned().is_some())
            && section
                .nodes()
                .all(|it| it.block().is_none() && it.steps().iter().all(StepClause::is_bare));
        let context = Context {
            is_english,
            is_marked: is_marked || is_a_list,
            is_given_work: is_a_list,
            is_a_drill,
            is_among_others,
            ..Context::default()
        };
        section.pieces.iter().for_each(|piece| in_list(page, &piece.nodes, context, margin));
        let nodes = || section.nodes();
        let has_loop = nodes().filter_map(Node::block).any(|it| {
            !it.header.is_compact() && (it.header.repeats() || it.reach != Reach::Indented)
        });
        for (index, node) in
            nodes().enumerate().filter(|(_, it)| it.place.lead.is_none() && !is_one_line)
        {
            let is_chatter = |it: &&Exercise| is_about_the_workout(page, it, index == 0, has_loop);
            if let Some(chatter) = StepClause::only(node.steps()).filter(is_chatter) {
                margin.doubt(chatter.span, Problem::GuessedStep);
            }
        }
    }
}

/// Whether a step outside all loops may be a title or chatter: `20 min HIIT`, `3 spots left`.
fn is_about_the_workout(
    page: &Page<'_>,
    exercise: &Exercise,
    is_first: bool,
    has_loop: bool,
) -> bool {
    let name = page.read(exercise.name_span);
    // `DB complex x4` may count the rounds of what is below.
    let is_counted = |it: &Spanned<Field>| page.read(it.span).peek() == Kind::X;
    let is_a_title = matches!(name.last(), Kind::Section | Kind::Occasion)
        || (exercise.fields.iter().any(is_counted) && !exercise.description.is_exact);
    let is_in_doubt = (is_first && (is_a_title || is_a_timed_remark(page, exercise)))
        || (has_loop && !exercise.description.is_plain && !opens_with_length(exercise));
    is_in_doubt && !exercise.fields.is_empty() && !is_plainly_a_step(page, exercise)
}

/// `100m scull` and `15 min jog home`, but not `5k Friday`.
fn opens_with_length(exercise: &Exercise) -> bool {
    let is_a_length = |field| match field {
        Field::Distance(it) if it.unit != LengthUnit::Kilometers => true,
        _ => {
            matches!(field, Field::Distance(_) | Field::Timer(_))
                && exercise.description.is_endurance()
        }
    };
    exercise.fields.iter().any(|it| is_a_length(it.value) && it.span.precedes(exercise.name_span))
}

/// `15 min`, `15 min max` or `12:34 Rx`.
fn is_a_lone_time(page: &Page<'_>, exercise: &Exercise) -> bool {
    let has_no_name = page
        .read(exercise.name_span)
        .kinds()
        .all(|it| matches!(it, Kind::Max | Kind::Rx | Kind::Total));
    let is_only_timed =
        exercise.fields().all(|it| matches!(it, Field::Timer(_) | Field::Reps(Value::Open)));
    has_no_name
        && is_only_timed
        && exercise.timer().is_some()
        && exercise.remarks.is_empty()
        && exercise.details.is_empty()
}

/// An unknown name before its amount, or after a long time: `Took 14:20`, `12 min Amtrak`.
fn is_a_timed_remark(page: &Page<'_>, exercise: &Exercise) -> bool {
    let [Spanned { value: Field::Timer(timer), span }] = exercise.fields[..] else { return false };
    let is_unusual = exercise.name_span.precedes(span) || timer.length() >= Some(SHORTEST_WORKOUT);
    is_unusual && !exercise.description.is_known() && !is_plainly_a_step(page, exercise)
}

/// Whether its name is in backticks, or says how or when to work, as `easy` and `warm-up` do.
fn is_plainly_a_step(page: &Page<'_>, exercise: &Exercise) -> bool {
    let name = exercise.name.to_ascii_lowercase();
    exercise.is_literal
        || exercise.names_only_an_effort()
        || exercise.details.iter().any(|it| matches!(it.value, Detail::Target(_)))
        || page.read(exercise.name_span).significance() <= Significance::Manner
        || ["warm", "cool", "practice", "recovery"].iter().any(|word| name.contains(word))
}

fn in_list(page: &Page<'_>, nodes: &[Node], context: Context, margin: &mut Margin) {
    let says_how_much = |node: &Node| match node.block() {
        Some(_) => !context.is_marked,
        None => node.steps().iter().any(|step| !step.is_bare() && !step.is_rest()),
    };
    let is_lone = !context.is_english
        && !context.is_marked
        && nodes.iter().map(|it| it.steps().len()).sum::<usize>() == 1;
    // The keycap before a name may be its reps.
    let is_numbered = |it: &Node| context.is_a_body && it.place.layout.bullet == Bullet::Numbered;
    let has_leads = nodes.iter().any(|it| it.place.lead.is_some());
    let is_odd_one = is_lone
        || nodes.iter().any(is_numbered)
        || context.is_among_others
        || nodes.iter().any(says_how_much);
    for node in nodes {
        match &node.kind {
            NodeKind::Steps(steps) => {
                // The lifts of a complex need no reps.
                let is_a_complex = steps.len() > 1
                    && steps
                        .iter()
                        .all(|it| it.exercise().is_some_and(|it| it.description.takes_a_load()))
                    && node.has_exercise(&Exercise::has_load);
                let is_given_work = context.is_given_work
                    || node.place.lead.is_some()
                    || (is_a_complex && context.is_a_body);
                let is_apart = context.is_english
                    || has_leads
                    || context.is_among_others
                    || node.place.layout.after_gap;
                // A remark may stand between a `Then` and what it leads to.
                let is_labelled = node.place.lead.is_some_and(|it| it != Lead::Then);
                let may_be_no_step = is_apart && !context.is_marked && !is_labelled;
                match StepClause::only(steps).filter(|_| may_be_no_step) {
                    Some(it) if nodes.len() > 1 && is_a_lone_time(page, it) => {
                        margin.doubt(it.span, Problem::LoneTime)
                    }
                    Some(it) if is_a_timed_remark(page, it) => {
                        margin.doubt(it.span, Problem::GuessedStep)
                    }
                    _ => {}
                }
                for exercise in
                    steps.iter().filter(|it| it.is_bare()).filter_map(StepClause::exercise)
                {
                    let problem =
                        problem(exercise, Context { is_given_work, ..context }, is_odd_one);
                    if let Some(problem) = problem {
                        margin.doubt(exercise.span, problem);
                    }
                }
            }
            NodeKind::Slot(_, body) => {
                in_list(
                    page,
                    body,
                    Context { is_given_work: true, is_marked: body.len() == 1, ..context },
                    margin,
                );
            }
            NodeKind::Block(block) => in_list(page, &block.body, within(block, context), margin),
            NodeKind::Modifier(_) => {}
        }
    }
}

fn within(Block { header, reach, body }: &Block, outer: Context) -> Context {
    let is_counted = header.count().is_some() && !header.is_emom();
    let lists_drills =
        outer.is_a_drill && body.iter().flat_map(Node::steps).all(StepClause::is_bare);
    let (is_marked, is_english) = match reach {
        Reach::Inline => (header.is_compact() || header.gives_work(), !header.is_compact()),
        Reach::Indented => (true, !header.is_compact() && is_counted),
        // Such a header needs something to be done.
        Reach::Paragraph | Reach::Lasting => {
            (header.gives_work() && !header.has_reps() && (body.len() == 1 || lists_drills), true)
        }
    };
    let is_given_work = outer.is_given_work || header.gives_work();
    Context {
        is_given_work,
        is_marked,
        is_english,
        is_a_body: true,
        is_among_others: false,
        ..outer
    }
}

/// `is_odd_one` says whether it is not one of a list of bare names.
fn problem(exercise: &Exercise, context: Context, is_odd_one: bool) -> Option<Problem> {
    let description = exercise.description;
    let stands_out = is_odd_one && !context.is_given_work;
    // The course of a shuttle says how much it is.
    let is_laid_out = exercise.name.to_ascii_lowercase().contains("shuttle")
        && exercise.remarks.iter().any(|it| it.claim == Claim::Harmless(Harmless::Restatement));
    if exercise.is_literal
        || exercise.name.is_empty()
        || is_laid_out
        || ((exercise.timing.is_some() || exercise.name.ends_with("for recovery"))
            && description.is_known())
    {
        None
    } else if !description.is_plain {
        let is_vouched_for = exercise.has_load() || (context.is_marked && !stands_out);
        (!is_vouched_for).then_some(Problem::GuessedStep)
    } else if context.is_english
        && !context.is_given_work
        && exercise
            .fields
            .iter()
            .any(|it| matches!(it.value, Field::Height(_)) && it.span.precedes(exercise.name_span))
    {
        // The `30"` of `30" box jumps` may be seconds.
        Some(Problem::NoAmount)
    } else if description.is_exact || exercise.has_load() {
        (stands_out && context.is_english).then_some(Problem::NoAmount)
    } else {
        // `Brutal burpees`
        let is_in_doubt = stands_out || (context.is_a_body && !context.is_given_work);
        (is_in_doubt && (context.is_english || !context.is_marked)).then_some(Problem::NoAmount)
    }
}
