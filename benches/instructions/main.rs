//! The regression gate: instruction counts under valgrind, each with a ceiling.
//! docs/performance.md says how to run it, and how to move a ceiling.

mod cases;
mod hostile;
#[path = "../workloads/mod.rs"]
mod workloads;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs, thread};

use cases::Case;

const CEILINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/instructions/ceilings.txt");
const PROFILES: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/instructions");
const MEASURED: &str = "instructions::cases::measured";

/// How far above its figure a ceiling is set. Unrelated changes move a count by less.
const HEADROOM_PERCENT: u64 = 2;

fn main() -> ExitCode {
    // `cargo test --benches` also runs this file, unoptimised.
    if cfg!(debug_assertions) {
        println!("The gate counts only under `cargo bench`.");
        return ExitCode::SUCCESS;
    }
    let (mut path, mut updates, mut filter) = (CEILINGS.to_owned(), false, String::new());
    let mut arguments = env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match &*argument {
            "--bench" => {}
            "--update" => updates = true,
            "--ceilings" => path = arguments.next().expect("--ceilings takes a file"),
            "--run" => return run(&arguments.next().expect("--run takes a name")),
            _ if filter.is_empty() && !argument.starts_with('-') => filter = argument,
            _ => panic!(
                "unexpected {argument}: give a name's beginning, --update or --ceilings FILE"
            ),
        }
    }
    let cases = Vec::from_iter(cases::all().into_iter().filter(|it| it.name.starts_with(&filter)));
    assert!(!cases.is_empty(), "no benchmark's name begins with {filter}");
    let is_new_list = updates && !Path::new(&path).exists();
    let mut ceilings = if is_new_list { BTreeMap::new() } else { read_ceilings(&path) };
    let figures = count_all(&cases);

    if updates {
        ceilings.retain(|name, _| !name.starts_with(&filter));
        let ceiling = |figure| figure + figure * HEADROOM_PERCENT / 100;
        ceilings
            .extend(cases.iter().zip(&figures).map(|(case, &it)| (case.name.clone(), ceiling(it))));
        let lines = ceilings.iter().map(|(name, ceiling)| format!("{name} {ceiling}\n"));
        fs::write(&path, String::from_iter(lines)).expect("the ceilings can be written");
    }
    let mut verdict = ExitCode::SUCCESS;
    for (Case { name, unit, .. }, figure) in cases.iter().zip(figures) {
        let measured = format!("{name}: {figure} instructions for {unit}");
        match ceilings.get(name) {
            Some(&ceiling) if figure <= ceiling => {
                println!("{measured}, of at most {ceiling}");
                continue;
            }
            Some(ceiling) => eprintln!("{measured}, above its ceiling of {ceiling}"),
            None => eprintln!("{measured}, and it has no ceiling: set one with --update"),
        }
        verdict = ExitCode::FAILURE;
    }
    verdict
}

fn read_ceilings(path: &str) -> BTreeMap<String, u64> {
    let text = fs::read_to_string(path).expect("the ceilings can be read");
    let row =
        |line: &str| line.split_once(' ').and_then(|it| Some((it.0.into(), it.1.parse().ok()?)));
    text.lines().map(|line| row(line).expect("a line is a name and a number")).collect()
}

fn count_all(cases: &[Case]) -> Vec<u64> {
    fs::create_dir_all(PROFILES).expect("the target folder can be written");
    let share = cases.len().div_ceil(thread::available_parallelism().map_or(1, usize::from));
    thread::scope(|scope| {
        let spawn = |cases: &[Case]| {
            let names = Vec::from_iter(cases.iter().map(|it| it.name.clone()));
            scope.spawn(move || Vec::from_iter(names.iter().map(|name| count(name))))
        };
        let threads = Vec::from_iter(cases.chunks(share).map(spawn));
        threads.into_iter().flat_map(|it| it.join().expect("a benchmark failed")).collect()
    })
}

/// Runs this program on one case under callgrind, and gives the instructions for each unit.
fn count(name: &str) -> u64 {
    let profile = format!("{PROFILES}/{}", name.replace('/', "."));
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--quiet"])
        .args(["--toggle-collect", "--dump-after"].map(|flag| format!("{flag}={MEASURED}")))
        .arg(format!("--callgrind-out-file={profile}"))
        .arg(env::current_exe().expect("this program has a path"))
        .args(["--run", name])
        // glibc would otherwise move this threshold by what the setup happens to free.
        .env("MALLOC_MMAP_THRESHOLD_", "131072")
        .output()
        .expect("the gate needs valgrind on the PATH");
    assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    let units: u64 = String::from_utf8_lossy(&output.stdout).trim().parse().expect("a count");
    let dumps = (1..).map_while(|number| take_dump(&format!("{profile}.{number}")));
    let (total, dearest) = dumps.max().filter(|it| it.0 > 0).expect("callgrind counted nothing");
    fs::write(profile, dearest).expect("the target folder can be written");
    total.div_ceil(units)
}

/// Removes the profile of one measured call, and gives its total and its text.
fn take_dump(path: &str) -> Option<(u64, String)> {
    let text = fs::read_to_string(path).ok()?;
    fs::remove_file(path).expect("the target folder can be written");
    let total = text.lines().find_map(|line| line.strip_prefix("summary: ")?.parse().ok());
    Some((total.expect("a profile has its total"), text))
}

fn run(name: &str) -> ExitCode {
    let case = cases::all().into_iter().find(|it| it.name == name).expect("there is such a case");
    println!("{}", (case.run)());
    ExitCode::SUCCESS
}
