//! What the docs say of the repository and its formats.

use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn imports_point_one_way() {
    let forbidden = [
        ("catalogue", "program syntax runtime score stored plan guide"),
        ("program", "syntax runtime score stored plan guide"),
        ("syntax", "runtime score stored plan guide"),
        ("runtime", "syntax score stored plan guide"),
        ("score", "syntax stored plan guide"),
        ("stored", "catalogue syntax score plan guide"),
        ("plan", "syntax stored guide"),
        ("guide", "syntax stored"),
    ];
    for (module, others) in forbidden {
        for file in files(&Path::new("src").join(module)) {
            let source = fs::read_to_string(&file).unwrap();
            assert!(
                others.split(' ').all(|other| !source.contains(&format!("crate::{other}"))),
                "{file:?}"
            );
        }
    }
}

/// The files under src/syntax that `file` imports from.
fn imports(file: &Path) -> Vec<PathBuf> {
    let source = fs::read_to_string(file).unwrap();
    let source = source.split("#[cfg(test)]").next().unwrap();
    let own = file.with_extension("");
    let module = if own.ends_with("mod") { own.parent().unwrap() } else { &own };
    let statements = source.split(';').filter_map(|it| it.rsplit_once("use ")).map(|it| it.1);
    let targets = |path: &str| {
        let (base, rest) = match path.split_once("::") {
            Some(("super", rest)) => (module.parent().unwrap(), rest),
            Some(("crate", rest)) => ("src/syntax".as_ref(), rest.strip_prefix("syntax::")?),
            _ => (module, path),
        };
        let names = match rest.strip_prefix('{') {
            Some(list) => Vec::from_iter(list.split([',', '}']).map(str::trim)),
            None => vec![rest.split("::").next().unwrap()],
        };
        let file_of = |name: &str| {
            let files = [format!("{name}.rs"), format!("{name}/mod.rs"), "mod.rs".into()];
            files.into_iter().map(|it| base.join(it)).find(|it| it.exists() && it != file)
        };
        Some(Vec::from_iter(names.into_iter().filter(|it| !it.is_empty()).filter_map(file_of)))
    };
    statements.filter_map(targets).flatten().collect()
}

#[test]
fn no_files_of_the_reader_import_each_other_in_a_circle() {
    let mut left =
        Vec::from_iter(files("src/syntax".as_ref()).into_iter().map(|it| (imports(&it), it)));
    assert!(left.iter().map(|(imports, _)| imports.len()).sum::<usize>() > 2 * left.len());
    // Take away the files that import none of those that are left. A circle stays.
    while let Some(leaf) =
        left.iter().position(|(imports, _)| left.iter().all(|(_, file)| !imports.contains(file)))
    {
        left.remove(leaf);
    }
    assert_eq!(Vec::from_iter(left.into_iter().map(|(_, file)| file)), [] as [PathBuf; 0]);
}

#[test]
fn links_between_pages_lead_somewhere() {
    let pages = [files("docs".as_ref()), files("spec".as_ref()), vec!["README.md".into()]].concat();
    for page in pages.iter().filter(|page| page.extension().is_some_and(|it| it == "md")) {
        let text = fs::read_to_string(page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://example.com")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = page.parent().unwrap().join(file);
            assert!(target.exists(), "{page:?}: {link}");
            let heading = format!("# {}\n", anchor.replace('-', " "));
            assert!(
                anchor.is_empty()
                    || fs::read_to_string(target).unwrap().to_lowercase().contains(&heading),
                "{page:?}: {link}"
            );
        }
    }
}

#[test]
fn the_json_examples_load() {
    let example = |name: &str| {
        let (_, rest) =
            include_str!("../../docs/json.md").split_once(&format!("```json {name}")).unwrap();
        rest.split("```").next().unwrap()
    };
    assert_eq!(serde_json::from_str::<Vec<wodloop::Input>>(example("inputs")).unwrap().len(), 16);
    let program: wodloop::Program = serde_json::from_str(example("program")).unwrap();
    assert_eq!(program, crate::program("(21-15-9) cap 10:00 Thrusters 95lb, :30 Rest"));
}
