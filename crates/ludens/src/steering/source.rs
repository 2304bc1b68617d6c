//! Finding the scenes that a SCENE argument names.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ludens_steering::scene::{NAMES, Scene};
use serde::de::IgnoredAny;

use super::{SizeArgs, grid};
use crate::cli::input;

/// Fields that reference cases and users label their scenes with.
const LABELS: [&str; 5] = ["id", "kind", "name", "new_velocities", "infeasible"];

/// A scene or the reason why there is none, and what messages call it.
pub type Item = (String, Result<Scene>);

/// Reads a built-in scene's name, a JSON file, a file of JSON lines, or a map with its scenario.
pub fn read(path: &Path, scenario: Option<&Path>, size: SizeArgs) -> Result<Vec<Item>> {
    let name = input::name(path);
    if let Some(scenario) = scenario {
        return Ok(vec![(name, grid::scene(path, scenario, size.agents))]);
    }
    ensure!(!input::has_extension(path, "map"), "a map needs --scenario to say who goes where");
    if NAMES.contains(&name.as_str()) && !path.is_file() {
        let scene = size.builtin(&name);
        return Ok(vec![(name, scene)]);
    }
    ensure!(size.agents.is_none(), "--agents applies only to built-in scenes and scenarios");
    let text = input::read_text(path).map_err(|error| match path.extension() {
        None => error.context(format!("{name} is no built-in scene ({})", NAMES.join(", "))),
        Some(_) => error,
    })?;
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let is_whole = |(_, line): (usize, &str)| serde_json::from_str::<IgnoredAny>(line).is_ok();
    let several = lines().nth(1).is_some() && lines().next().is_some_and(is_whole);
    let mut unknown = BTreeSet::new();
    let mut scene = |text: &str| {
        let mut scene = parse(text, &mut unknown)?;
        scene.seed = size.seed.or(scene.seed);
        Ok(scene)
    };
    let items: Vec<Item> = match several || input::has_extension(path, "jsonl") {
        true => {
            lines().map(|(number, line)| (format!("{name}, line {number}"), scene(line))).collect()
        }
        false => vec![(name.clone(), scene(&text))],
    };
    ensure!(!items.is_empty(), "{name} holds no scene");
    for field in unknown {
        eprintln!("warning: {name}: the unknown field {field:?} is ignored");
    }
    Ok(items)
}

fn parse(text: &str, unknown: &mut BTreeSet<String>) -> Result<Scene> {
    let mut json = serde_json::Deserializer::from_str(text);
    let mut note = |path: serde_ignored::Path| {
        if let serde_ignored::Path::Map { key, .. } = path
            && !LABELS.contains(&key.as_str())
        {
            unknown.insert(key);
        }
    };
    let scene =
        serde_path_to_error::deserialize(serde_ignored::Deserializer::new(&mut json, &mut note))?;
    json.end().context("there is more after the scene")?;
    Ok(scene)
}
