//! Writes the TypeScript declarations of the Rust types that cross to JavaScript, and the object
//! literals of those that cross without the names of their fields.

extern crate alloc;

#[path = "../src/frame.rs"]
mod frame;
#[expect(dead_code, reason = "only the engine looks a shape up")]
#[path = "../src/values/shapes.rs"]
mod shapes;

use std::collections::BTreeMap;
use std::{any, fs, io};

use ts_rs::{Config, TS, TypeVisitor};
use wodloop::{
    Board, Controls, Diagnostic, Event, Highlight, Ignored, Input, Options, Plan, ProgramData,
    Record, Score, SharedInput, SpokenCue, TypedScore, View,
};

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
    /// The fields of each type, by its name in Rust.
    fields: BTreeMap<&'static str, Vec<String>>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        if T::output_path().is_some() && !self.by_name.contains_key(&T::ident(&self.config)) {
            let declaration =
                format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.by_name.insert(T::ident(&self.config), declaration);
            let path = any::type_name::<T>().split('<').next().unwrap_or_default();
            let name = path.rsplit("::").next().unwrap_or(path);
            self.fields.insert(name, fields_of(&T::decl(&self.config)));
            T::visit_dependencies(self);
        }
        T::visit_generics(self);
    }
}

/// The fields of a struct, each of which ts-rs declares on the line after its doc comment.
fn fields_of(declaration: &str) -> Vec<String> {
    let names = declaration.split("*/\n").skip(1).filter_map(|it| it.split([':', '?']).next());
    names.map(String::from).collect()
}

fn main() -> io::Result<()> {
    // No integer that the engine writes is too large for a double.
    let config = Config::new().with_large_int("number");
    let mut declarations =
        Declarations { config, by_name: BTreeMap::new(), fields: BTreeMap::new() };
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
        frame::Frame,
    )>();
    // A program may have a bare number for a value, which its Rust type does not show.
    let value = declarations.by_name.get_mut("Value").expect("a program has values");
    *value = value.replacen("Value<T> = ", "Value<T> = T | ", 1);
    let head = "// Generated from the Rust types by examples/types.rs.";
    let all = Vec::from_iter(declarations.by_name.into_values()).join("\n\n");
    fs::write("generated/types.d.ts", format!("{head}\n\n{all}\n"))?;

    let literals = shapes::SHAPES.map(|(name, count)| {
        assert_eq!(declarations.fields[name].len(), count, "the fields of `{name}`");
        let fields = declarations.fields[name].iter().map(|it| format!("{it}: next(), "));
        format!("  (next) => ({{ {}}}),\n", String::from_iter(fields))
    });
    let typed = "export const shapes: ((next: () => unknown) => object)[]";
    fs::write("ts/shapes.ts", format!("{head}\n\n{typed} = [\n{}];\n", literals.concat()))
}
