//! A program in version 1.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::program::{Amount, Millis};

#[derive(Serialize, Deserialize)]
#[serde(rename = "ProgramData", deny_unknown_fields)]
pub struct Program {
    pub version: u32,
    pub title: Option<String>,
    pub statements: Vec<Statement>,
    #[serde(default)]
    pub notes: Vec<String>,
    /// Stored so that a later change to how parts are found cannot rescore an old run.
    pub parts: Option<Vec<Part>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Statement {
    Work(Work),
    Rest(Rest),
    Loop(Loop),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Work {
    pub movements: Vec<Movement>,
    #[serde(default)]
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rest {
    pub timer: Timer,
    #[serde(default)]
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loop {
    pub repeat: Repeat,
    pub body: Vec<Statement>,
    pub growth: Option<Growth>,
    pub cap: Option<Millis>,
    pub rest_between: Option<Timer>,
    pub goal: Option<Goal>,
    pub label: Option<String>,
    #[serde(default)]
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Repeat {
    Once,
    Rounds(u32),
    Endless,
    Scheme(Vec<u32>),
    Amrap(Millis),
    Intervals { every: Millis, count: Option<u32>, alternating: bool },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Growth {
    pub first: u32,
    pub step: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    Time,
    Reps,
    Load,
    Tabata,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Movement {
    pub name: String,
    pub timer: Option<Timer>,
    pub reps: Option<Value<u32>>,
    pub calories: Option<Value<u32>>,
    pub distance: Option<Quantity<LengthUnit>>,
    pub load: Option<Quantity<LoadUnit>>,
    pub height: Option<Quantity<LengthUnit>>,
    pub note: Option<String>,
    #[serde(default)]
    pub alternatives: Vec<Movement>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timer {
    Countdown(Millis),
    Locked(Millis),
    CountUp(Option<Millis>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Value<T> {
    Exactly(T),
    Range(T, T),
    Pair { men: T, women: T, first: Division },
    Open,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Division {
    Men,
    Women,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quantity<U> {
    pub amount: Value<Amount>,
    pub unit: U,
}

#[derive(Serialize, Deserialize)]
pub enum LoadUnit {
    #[serde(rename = "kg")]
    Kilograms,
    #[serde(rename = "lb")]
    Pounds,
    #[serde(rename = "pood")]
    Pood,
    #[serde(rename = "bw")]
    Bodyweight,
    #[serde(rename = "%")]
    Percent,
}

#[derive(Serialize, Deserialize)]
pub enum LengthUnit {
    #[serde(rename = "m")]
    Meters,
    #[serde(rename = "km")]
    Kilometers,
    #[serde(rename = "mi")]
    Miles,
    #[serde(rename = "ft")]
    Feet,
    #[serde(rename = "yd")]
    Yards,
    #[serde(rename = "in")]
    Inches,
    #[serde(rename = "cm")]
    Centimeters,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub kind: ScoreKind,
    pub first_work: u32,
    pub tabata: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScoreKind {
    Time,
    Rounds,
    Intervals,
    Reps,
    Load,
}
