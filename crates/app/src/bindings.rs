//! Writes each screen's messages as TypeScript, and checks that the written files are fresh.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use crate::Screen;
use crate::online::protocol;
use crate::registry::SCREENS;

/// Gathers the declaration of a type and of all that it mentions.
struct Declarations {
    config: Config,
    seen: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        // Only derived types have a path; numbers, lists and the like need no declaration.
        if T::output_path().is_some() {
            let name = T::ident(&self.config);
            let text = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
            let earlier = self.by_name.insert(name.clone(), text.clone());
            assert!(earlier.is_none_or(|earlier| earlier == text), "two types are named {name}");
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

pub fn typescript<S: Screen>() -> String {
    declare::<S::Request, S::Reply>()
}

fn declare<Request: TS + 'static, Reply: TS + 'static>() -> String {
    let mut found = Declarations {
        // `JSON.parse` never gives a bigint.
        config: Config::new().with_large_int("number"),
        seen: HashSet::new(),
        by_name: BTreeMap::new(),
    };
    found.visit::<Request>();
    found.visit::<Reply>();
    let mut text = "// Generated from crates/app by `scripts/web types`. Do not edit.\n".to_owned();
    for line in found.by_name.values().flat_map(|declaration| format_lines(declaration)) {
        text.extend([line, "\n"]);
    }
    text
}

/// A blank line, then the declaration without trailing spaces.
fn format_lines(declaration: &str) -> impl Iterator<Item = &str> {
    std::iter::once("").chain(declaration.lines().map(str::trim_end))
}

#[test]
fn typescript_is_fresh() {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("../server/web");
    let online = ("gomoku/online", declare::<protocol::Request, protocol::Reply>());
    let screens = SCREENS.iter().map(|screen| (screen.name, (screen.typescript)()));
    for (name, fresh) in screens.chain([online]) {
        let folder = web.join(name);
        let path = folder.join("messages.d.ts");
        if env::var_os("LUDENS_WRITE_TYPES").is_some() {
            fs::create_dir_all(&folder).unwrap();
            fs::write(&path, &fresh).unwrap();
        }
        let is_fresh = fs::read_to_string(&path).is_ok_and(|written| written == fresh);
        assert!(is_fresh, "{} is stale: run `scripts/web types`", path.display());
    }
}
