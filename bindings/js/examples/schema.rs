//! Prints the JSON Schema of a program, which the package ships.

fn main() {
    println!("{}", wodloop::json_schema());
}
