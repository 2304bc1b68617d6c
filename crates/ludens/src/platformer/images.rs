//! Writing levels as PNG and runs as GIF.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use clap::Args;
use ludens_platformer::{Budget, Buttons, Check, Level, Picture, Question, Verdict, World, reach};

/// In hundredths of a second: a tick, and the pause before the run starts again.
const FRAME_DELAY: u16 = 3;
const LAST_DELAY: u16 = 100;

#[derive(Args)]
pub struct ImageArgs {
    /// Draw the level with its run, and its reachable area if it isn't won; a folder for a batch
    #[arg(long, value_name = "PATH")]
    png: Option<PathBuf>,
    /// Draw the reachable area of winnable levels too
    #[arg(long, requires = "png")]
    reach: bool,
    /// Animate the run; a folder for a batch
    #[arg(long, value_name = "PATH")]
    gif: Option<PathBuf>,
}

impl From<(Option<PathBuf>, Option<PathBuf>)> for ImageArgs {
    fn from((png, gif): (Option<PathBuf>, Option<PathBuf>)) -> Self {
        Self { png, reach: false, gif }
    }
}

pub struct Images<'a> {
    args: &'a ImageArgs,
    is_batch: bool,
    /// The files written into folders so far.
    taken: Mutex<HashSet<PathBuf>>,
}

impl<'a> Images<'a> {
    pub fn new(args: &'a ImageArgs, is_batch: bool) -> Result<Self> {
        for folder in [&args.png, &args.gif].into_iter().flatten().filter(|_| is_batch) {
            fs::create_dir_all(folder)
                .with_context(|| format!("can't create {}", folder.display()))?;
        }
        Ok(Self { args, is_batch, taken: Mutex::default() })
    }

    /// Inside a folder, `levels/a/1.txt` becomes `levels-a-1.png`.
    fn file(&self, target: &Path, name: &str, extension: &str) -> PathBuf {
        if !self.is_batch && !target.is_dir() {
            return target.to_owned();
        }
        let parts = Path::new(name.strip_suffix(".txt").unwrap_or(name)).components();
        let parts = parts.filter(|part| matches!(part, Component::Normal(_)));
        let stem =
            parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("-");
        let mut taken = self.taken.lock().expect("naming a file can't panic");
        let copies = (2..).map(|copy| format!("{stem}-{copy}"));
        let mut files = [stem.clone()]
            .into_iter()
            .chain(copies)
            .map(|stem| target.join(format!("{stem}.{extension}")));
        files.find(|file| taken.insert(file.clone())).expect("the names never run out")
    }

    /// Draws a run that has no verdict.
    pub fn draw_run(&self, name: &str, start: &World, actions: &[Buttons]) -> Result<()> {
        if let Some(target) = &self.args.png {
            let mut picture = Picture::of_level(start.level(), None);
            picture.draw_trail(&trail(start.clone(), actions));
            write_png(&self.file(target, name, "png"), &picture)?;
        }
        let gif = self.args.gif.as_ref().map(|target| self.file(target, name, "gif"));
        gif.map_or(Ok(()), |path| write_gif(&path, start.clone(), actions))
    }

    pub fn draw(
        &self,
        name: &str,
        level: &Level,
        question: &Question,
        budget: &Budget,
        check: &Check,
    ) -> Result<()> {
        let world = || World::new(level, question.mode, question.timer_seconds);
        if let Some(target) = &self.args.png {
            let wanted = self.args.reach || check.verdict != Verdict::Winnable;
            let area = wanted.then(|| reach(level, question, budget)).flatten();
            if wanted && area.is_none() {
                eprintln!("warning: {name}: the reachable area needs a larger budget");
            }
            let mut picture = Picture::of_level(level, area.as_ref());
            picture.draw_trail(&trail(world(), check.run()));
            if check.verdict != Verdict::Winnable {
                picture.mark(
                    check.obstacle.and_then(|obstacle| obstacle.cell()).unwrap_or(check.furthest),
                );
            }
            write_png(&self.file(target, name, "png"), &picture)?;
        }
        if let Some(target) = &self.args.gif {
            write_gif(&self.file(target, name, "gif"), world(), check.run())?;
        }
        Ok(())
    }
}

/// The player's feet at the start and after each action.
pub fn trail(mut world: World, actions: &[Buttons]) -> Vec<[f32; 2]> {
    let mut trail = vec![[world.player().x, world.player().y]];
    for &buttons in actions {
        world.step(buttons);
        trail.push([world.player().x, world.player().y]);
    }
    trail
}

fn write(path: &Path, encode: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
    let attempt = || {
        let mut file = BufWriter::new(File::create(path)?);
        encode(&mut file)?;
        anyhow::Ok(file.flush()?)
    };
    attempt().with_context(|| format!("can't write {}", path.display()))
}

pub fn write_png(path: &Path, picture: &Picture) -> Result<()> {
    write(path, |file| {
        let mut encoder = png::Encoder::new(file, picture.width() as u32, picture.height() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(picture.palette().as_flattened());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(picture.pixels())?;
        Ok(writer.finish()?)
    })
}

pub fn write_gif(path: &Path, mut world: World, actions: &[Buttons]) -> Result<()> {
    write(path, |file| {
        let first = Picture::of_view(&world);
        let (width, height) = (first.width() as u16, first.height() as u16);
        let mut encoder = gif::Encoder::new(file, width, height, first.palette().as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for buttons in actions.iter().map(Some).chain([None]) {
            let picture = Picture::of_view(&world);
            let delay = if buttons.is_some() { FRAME_DELAY } else { LAST_DELAY };
            let buffer = picture.pixels().into();
            encoder.write_frame(&gif::Frame {
                width,
                height,
                delay,
                buffer,
                ..Default::default()
            })?;
            world.step(buttons.copied().unwrap_or_default());
        }
        encoder.into_inner()?;
        Ok(())
    })
}
