//! Prints the TypeScript declarations of the Rust types that cross to JavaScript.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};
use wodloop::{
    Board, Controls, Diagnostic, Event, Highlight, Ignored, Input, Options, Plan, ProgramData,
    Record, Score, SharedInput, SpokenCue, TypedScore, View,
};

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        if T::output_path().is_some() && !self.by_name.contains_key(&T::ident(&self.config)) {
            let declaration =
                format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.by_name.insert(T::ident(&self.config), declaration);
            T::visit_dependencies(self);
        }
        T::visit_generics(self);
    }
}

fn main() {
    // No integer that the engine writes is too large for a double.
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, by_name: BTreeMap::new() };
    declarations
        .visit::<(ProgramData, Diagnostic, Highlight, Options, Input, SharedInput, Ignored)>();
    declarations
        .visit::<(Event, View, Board, Controls, SpokenCue, Record, Score, Plan, TypedScore)>();
    declarations.visit::<(
        wodloop::Vocabulary,
        wodloop::KnownMovement,
        wodloop::Comparison,
        wodloop::StatementSpan,
        wodloop::FitSettings,
        wodloop::FitWarning,
    )>();
    // A program may have a bare number for a value, which its Rust type does not show.
    let value = declarations.by_name.get_mut("Value").expect("a program has values");
    *value = value.replacen("Value<T> = ", "Value<T> = T | ", 1);
    println!("// Generated from the Rust types by examples/types.rs.");
    declarations.by_name.values().for_each(|declaration| println!("\n{declaration}"));
}
