//! Which files of the source import which.

use std::fs;
use std::path::{Path, PathBuf};

pub fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// The file of the module at `path`, if it is one.
fn file_of(path: &Path) -> Option<PathBuf> {
    let roots = ["mod.rs", "lib.rs", "main.rs"].map(|name| path.join(name));
    roots.into_iter().chain([path.with_extension("rs")]).find(|it| it.is_file())
}

/// Each name that `file` imports from its own crate, or else re-exports, as a path.
fn uses(file: &Path, are_public: bool) -> Vec<PathBuf> {
    let source = fs::read_to_string(file).unwrap();
    let source = source.split("\nmod tests {").next().unwrap();
    let root =
        file.ancestors().find(|it| it.join("lib.rs").exists() || it.join("main.rs").exists());
    let is_a_root = ["mod.rs", "lib.rs", "main.rs"].iter().any(|name| file.ends_with(name));
    let module = if is_a_root { file.parent().unwrap().into() } else { file.with_extension("") };
    let mut paths = Vec::new();
    for statement in source.split(";\n") {
        let Some((before, tree)) = statement.rsplit_once("use ") else { continue };
        let visibility = before.rsplit('\n').next().unwrap();
        if !(if are_public { visibility.starts_with("pub") } else { visibility.is_empty() }) {
            continue;
        }
        let Some((stem, names)) = tree.split_once("::{").or(tree.rsplit_once("::")) else {
            continue;
        };
        let base = stem.split("::").fold(module.clone(), |base, segment| match segment {
            "crate" => root.unwrap().into(),
            "self" => base,
            "super" => base.parent().unwrap().into(),
            name => base.join(name),
        });
        let names = names.split([',', '}']).filter_map(|it| it.split_whitespace().next());
        paths.extend(names.filter(|_| file_of(&base).is_some()).map(|name| base.join(name)));
    }
    paths
}

/// The file that defines what is at `path`, through any re-exports.
fn definition(path: &Path) -> PathBuf {
    file_of(path).unwrap_or_else(|| {
        let file = file_of(path.parent().unwrap()).unwrap();
        let source = uses(&file, true).into_iter().find(|it| it.file_name() == path.file_name());
        source.map_or(file, |it| definition(&it))
    })
}

fn imports(file: &Path) -> Vec<PathBuf> {
    uses(file, false).iter().map(|it| definition(it)).filter(|it| it != file).collect()
}

fn sources(folder: &str) -> Vec<PathBuf> {
    files(folder.as_ref()).into_iter().filter(|it| it.extension().unwrap() == "rs").collect()
}

fn is_of_text(path: &Path) -> bool {
    ["lex", "reading", "compact", "english", "script"]
        .iter()
        .any(|it| path.starts_with(format!("src/{it}")))
}

#[test]
fn each_folder_imports_only_those_before_it() {
    let order = "catalogue program resolved lex reading compact english script runtime/protocol runtime/work runtime/books \
                 runtime/machines runtime/engine runtime/history runtime/run stored score plan guide fit";
    let order = Vec::from_iter(order.split(' ').map(|it| format!("src/{it}")));
    for (position, folder) in order.iter().enumerate() {
        for (file, import) in
            sources(folder).iter().flat_map(|it| imports(it).into_iter().map(move |to| (it, to)))
        {
            let is_later = order[position + 1..].iter().any(|later| import.starts_with(later));
            // A FIT file looks for a range, such as `3-5 rounds`, among the figures of a note.
            let may_lex = folder == "src/fit" && import.starts_with("src/lex");
            let is_the_readers = is_of_text(&import) && !is_of_text(folder.as_ref()) && !may_lex;
            assert!(!is_later && !is_the_readers, "{file:?} imports {import:?}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = Vec::from_iter(sources("src").into_iter().map(|it| (imports(&it), it)));
    assert!(left.iter().map(|(imports, _)| imports.len()).sum::<usize>() > 5 * left.len());
    // Take away the files that import none of those that are left. A circle stays.
    while let Some(leaf) =
        left.iter().position(|(imports, _)| left.iter().all(|(_, file)| !imports.contains(file)))
    {
        left.remove(leaf);
    }
    assert_eq!(Vec::from_iter(left.into_iter().map(|(_, file)| file)), [] as [PathBuf; 0]);
}
