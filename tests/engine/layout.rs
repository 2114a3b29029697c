//! What the docs say of the repository and its formats.

use std::fs;

use crate::imports::files;

#[test]
fn links_between_pages_lead_somewhere() {
    let pages = [
        files("docs".as_ref()),
        files("spec".as_ref()),
        vec!["README.md".into(), "CHANGELOG.md".into()],
    ]
    .concat();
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
    assert_eq!(serde_json::from_str::<Vec<wodloop::Input>>(example("inputs")).unwrap().len(), 21);
    let program: wodloop::Program = serde_json::from_str(example("program")).unwrap();
    assert_eq!(program, crate::program("(21-15-9) cap 10:00 Thrusters 95lb, :30 Rest"));
}
