//! Makes one version of two that are for men and for women, where their shapes agree.

use alloc::vec::Vec;

use super::version::{self, Content, Version, is_remark};
use crate::english::claim::{Claim, Harmless, Remark};
use crate::english::clauses::{Clause, Exercise, Label, Line, LineKind, Standard, StepClause};
use crate::lex::reader::require;
use crate::program::Division;

/// Gives each load of `version` its division, if it has nothing but loads.
pub fn label_loads(version: &mut Version, lines: &mut [Line]) {
    if version.content(lines) == Content::Loads {
        let standards = lines[version.lines.clone()].iter_mut().flat_map(version::standards_mut);
        standards.for_each(|it| it.division = it.division.or(version.division));
    }
}

/// Adds `second` to `first`, if it is the same level for the other division.
pub fn merge(first: &mut Version, second: &Version, lines: &mut [Line]) -> Option<()> {
    let division = first
        .division
        .filter(|_| second.division.is_some() && second.division != first.division)?;
    require(first.is_named(&second.name))?;
    let says_something =
        |&it: &usize| !is_remark(&lines[it]) && lines[it].label() != Some(Label::Level);
    let [own, other] =
        [&*first, second].map(|it| it.lines.clone().filter(says_something).collect::<Vec<_>>());
    if [&*first, second].iter().any(|it| it.content(lines) != Content::Loads) {
        require(own.len() == other.len())?;
        let pairs = own
            .iter()
            .zip(&other)
            .map(|(&a, &b)| line(lines[a].kind.clone(), division, &lines[b].kind));
        let pairs: Vec<LineKind> = pairs.collect::<Option<_>>()?;
        for ((&a, &b), kind) in own.iter().zip(&other).zip(pairs) {
            lines[a].kind = kind;
            lines[b].kind = LineKind::Remark(Remark::unshown(lines[b].span, Claim::Field));
        }
    }
    (first.lines.end, first.division) = (second.lines.end, None);
    Some(())
}

fn line(mut own: LineKind, division: Division, other: &LineKind) -> Option<LineKind> {
    match (&mut own, other) {
        (LineKind::Label(a), LineKind::Label(b)) => require(a == b)?,
        (LineKind::Steps(a, own), LineKind::Steps(b, other)) => {
            require(own.iter().map(|it| &it.value).eq(other.iter().map(|it| &it.value)))?;
            steps(a, division, b)?;
        }
        (LineKind::Header(own, a), LineKind::Header(other, b)) => {
            require(own.clauses.len() == other.clauses.len() && other.remarks.iter().all(is_idle))?;
            for (own, other) in own.clauses.iter_mut().zip(&other.clauses) {
                clause(&mut own.value, division, &other.value)?;
            }
            steps(a, division, b)?;
        }
        _ => return None,
    }
    Some(own)
}

/// Whether nothing that could earn a warning is lost with `remark`.
fn is_idle(remark: &Remark) -> bool {
    matches!(remark.claim, Claim::None | Claim::Note)
}

fn clause(own: &mut Clause, division: Division, other: &Clause) -> Option<()> {
    let (Clause::Standard(own), Clause::Standard(other)) = (&mut *own, other) else {
        return require(own == other);
    };
    let rival = if division == Division::Men { Division::Women } else { Division::Men };
    let of = |it: &Standard, division| Standard { division: Some(division), ..it.clone() };
    *own = of(own, division).paired_with(&of(other, rival))?;
    Some(())
}

fn steps(own: &mut [StepClause], division: Division, other: &[StepClause]) -> Option<()> {
    require(own.len() == other.len())?;
    own.iter_mut().zip(other).try_for_each(|pair| match pair {
        (StepClause::Rest { timer: a, .. }, StepClause::Rest { timer: b, .. }) => {
            require(a.value == b.value)
        }
        (StepClause::Work { options: a, .. }, StepClause::Work { options: b, .. })
            if a.len() == b.len() =>
        {
            a.iter_mut().zip(b).try_for_each(|(a, b)| exercise(a, division, b))
        }
        _ => None,
    })
}

fn exercise(own: &mut Exercise, division: Division, other: &Exercise) -> Option<()> {
    require(own.name.eq_ignore_ascii_case(&other.name) && own.fields.len() == other.fields.len())?;
    require(own.details.iter().map(|it| &it.value).eq(other.details.iter().map(|it| &it.value)))?;
    // `95 lb (43 kg)` and `65 lb (29 kg)` say the same of their loads.
    let says_more = |it: &&Remark| it.claim != Claim::Harmless(Harmless::Restatement);
    let notes = |it: &Exercise| {
        Vec::from_iter(it.remarks.iter().filter(says_more).map(|it| it.text.clone()))
    };
    require(notes(own) == notes(other))?;
    own.fields.iter_mut().try_for_each(|field| {
        field.value = field.value.paired(division, other.like(field.value)?)?;
        Some(())
    })
}

/// Takes the workout above a version for women as the men's, if their shapes agree.
pub fn merge_with_base(versions: &mut Vec<Version>, lines: &mut [Line]) {
    let [base, women, ..] = &mut versions[..] else { return };
    let has_label =
        lines[base.lines.clone()].first().is_none_or(|it| it.label() == Some(Label::Level));
    if has_label || women.division != Some(Division::Women) {
        return;
    }
    base.division = Some(Division::Men);
    match merge(base, women, lines) {
        Some(()) => _ = versions.remove(1),
        None => base.division = None,
    }
}
