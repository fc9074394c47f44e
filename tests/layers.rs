//! In each crate, a top-level module uses only those before it in its list, so none form a cycle.
#![expect(clippy::unwrap_used, clippy::disallowed_methods, reason = "tests panic, and use files")]

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{TokenStream, TokenTree};

const LAYERS: [(&str, &str); 6] = [
    (
        "crates/core/src",
        "deadline lines numbers limits geometry rule cells engine edit commentary format history analysis library search \
         job periodic speed soup_spec grid_placement about description finds workbench",
    ),
    (
        "crates/film/src",
        "error format colours hex_colour viewpoint typesetting words states shapes theme look hexagons view annotations effects painter lettering title caption narration explanation frame script recording \
         camera reversal reel gun_loop preview encode film_job request",
    ),
    ("crates/wonders/src", "track fleet circuit adder meta shelf"),
    ("crates/duel/src", "spot position appraisal candidates tree search duel review"),
    ("crates/files/src", "film_names own_folder collisions disk tables library opening"),
    (
        "src",
        "platform schedule mode pace settings command toasts board view editing recording \
         open_boards storage ui files export discover commentary workbench exit controls input tabs search puzzles duel wonders app cli",
    ),
];

fn files_in(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.into()] };
    entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect()
}

fn tokens_of(file: &Path) -> Vec<TokenTree> {
    fs::read_to_string(file).unwrap().parse::<TokenStream>().unwrap().into_iter().collect()
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

/// The first name of each path that starts at the crate's root, in a module this deep.
fn names_from_root(tokens: &[TokenTree], depth: usize) -> Vec<String> {
    let mut names = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let is_module = at > 1 && is(&tokens[at - 2], "mod");
            let inside = Vec::from_iter(group.stream());
            // In a list after `super::`, another `super` goes on from there.
            let before = tokens[..at].rchunks_exact(3);
            let climbed =
                before.take_while(|step| is(&step[0], "super") && is(&step[1], ":")).count();
            names.extend(names_from_root(
                &inside,
                (depth + usize::from(is_module)).saturating_sub(climbed),
            ));
        }
        let steps =
            tokens[at..].chunks_exact(3).take_while(|step| is(&step[1], ":") && is(&step[2], ":"));
        let to_root = match is(token, "crate") {
            true => steps.take(1).count(),
            false => Some(steps.take_while(|step| is(&step[0], "super")).count())
                .filter(|&up| up == depth)
                .unwrap_or(0),
        };
        match tokens.get(at + 3 * to_root).filter(|_| to_root > 0) {
            Some(TokenTree::Group(list)) => {
                let list = Vec::from_iter(list.stream());
                names.extend(
                    list.split(|token| is(token, ","))
                        .filter_map(<[_]>::first)
                        .map(|name| name.to_string()),
                );
            }
            name => names.extend(name.map(|name| name.to_string())),
        }
    }
    names
}

/// The module behind each name that a library's root exports.
fn exports(root: &Path) -> HashMap<String, String> {
    let (library, mut exports) = (root.join("lib.rs"), HashMap::new());
    let text = if library.exists() { fs::read_to_string(library).unwrap() } else { String::new() };
    for statement in text.split("\npub use ").skip(1) {
        let statement = statement.split(';').next().unwrap();
        let mut words = statement.split(|c: char| !c.is_alphanumeric() && c != '_');
        let module = words.next().unwrap();
        let types = words.filter(|word| word.starts_with(char::is_uppercase));
        exports.extend(types.map(|name| (name.to_owned(), module.to_owned())));
    }
    exports
}

#[test]
fn each_module_uses_only_those_before_it() {
    for (root, layers) in LAYERS {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(root);
        let (layers, exports) = (Vec::from_iter(layers.split_whitespace()), exports(&root));
        let rank = |module: &str| {
            let rank = layers.iter().position(|&layer| layer == module);
            rank.unwrap_or_else(|| panic!("{module} has no place among the layers of {root:?}"))
        };
        for file in
            files_in(&root).into_iter().filter(|file| file.extension() == Some("rs".as_ref()))
        {
            let path = file.strip_prefix(&root).unwrap().with_extension("");
            let path = Vec::from_iter(
                path.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod"),
            );
            if matches!(path[..], ["lib" | "main"]) {
                continue;
            }
            let own = rank(path[0]);
            for name in names_from_root(&tokens_of(&file), path.len()) {
                let used = exports.get(&name).unwrap_or(&name);
                assert!(
                    rank(used) <= own,
                    "{file:?} uses {name}, but {used} comes after {}",
                    path[0]
                );
            }
        }
    }
}

#[test]
fn every_way_of_naming_another_module_is_seen() {
    let code = "use crate::{a::B, c}; use super::{super::d::E, f}; use super::super::g; \
        pub(crate) fn h() { m!(crate::i::j()); } mod tests { use super::super::k; } // crate::l";
    let tokens = Vec::from_iter(code.parse::<TokenStream>().unwrap());
    assert_eq!(names_from_root(&tokens, 2), ["a", "c", "d", "g", "i"]);
}

/// These features can be removed with their folder and their line in the list of plugins.
#[test]
fn only_the_list_of_plugins_names_an_optional_feature() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for feature in ["duel", "puzzles", "search", "tabs", "wonders"] {
        let mut users = Vec::new();
        for file in files_in(&root).into_iter().filter(|file| !file.starts_with(root.join(feature)))
        {
            let path = file.strip_prefix(&root).unwrap().to_owned();
            let depth = path.iter().filter(|&part| part != "mod.rs").count();
            let names = names_from_root(&tokens_of(&file), depth);
            users.extend(names.iter().filter(|&name| name == feature).map(|_| path.clone()));
        }
        assert_eq!(users, [Path::new("app/mod.rs")], "{feature}");
    }
}
