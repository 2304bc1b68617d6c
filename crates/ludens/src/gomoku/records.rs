//! Record files on the command line, and `ludens gomoku convert`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use ludens_gomoku::Rule;
use ludens_gomoku_records::{Format, Loss, Reader, Record, Writer};
use serde::Serialize;

use super::positions::size_parser;
use crate::cli::input;
use crate::cli::report::{BAD_INPUT, OutputArgs, Report};

/// How to read record files.
#[derive(Args, Clone, Default)]
pub struct FormatArgs {
    /// The format of record files [default: by name and content]
    #[arg(long, value_name = "FORMAT")]
    pub from: Option<Format>,
    /// The encoding of their text, such as gbk or shift_jis [default: as declared, or UTF-8]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<String>,
}

fn parse_encoding(label: &str) -> Result<String, ludens_gomoku_records::Error> {
    Reader::new().with_encoding(label).map(|_| label.into())
}

impl FormatArgs {
    /// Hands over each game of a file, or the error in its place. Warnings go to standard error.
    pub fn read(&self, path: &Path, bytes: &[u8], size: u8, mut take: impl FnMut(Result<Record>)) {
        let name = input::name(path);
        let mut reader = Reader::new().with_file_name(&name).with_format(self.from).with_size(size);
        if let Some(label) = &self.encoding {
            reader = reader.with_encoding(label).expect("the label was checked");
        }
        for warning in reader.read_each(bytes, |game| take(game.with_context(|| name.clone()))) {
            let advice = matches!(warning, ludens_gomoku_records::Warning::Garbled(_));
            eprintln!("warning: {name}: {warning}{}", if advice { " with --encoding" } else { "" });
        }
    }
}

/// Record files, and what to assume where they are silent.
#[derive(Args)]
pub struct SourceArgs {
    /// Record files, or folders of them; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatArgs,
    /// The rule of games that state none
    #[arg(long)]
    rule: Option<Rule>,
    /// The board of games that state none
    #[arg(long, default_value_t = 15, value_parser = size_parser())]
    size: u8,
}

impl SourceArgs {
    /// The files that were named, and the records within the folders that were.
    pub fn files(&self) -> Vec<Result<PathBuf>> {
        let is_record = |path: &Path| Format::of_file_name(&path.to_string_lossy()).is_some();
        let within = |path: &PathBuf| {
            if !path.is_dir() {
                return vec![Ok(path.clone())];
            }
            let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
            let mut found: Vec<_> = (entries.map(|entry| Ok(entry?.into_path())))
                .filter(|path| path.as_ref().map_or(true, |path| path.is_file() && is_record(path)))
                .collect();
            if found.is_empty() {
                found.push(Err(anyhow::anyhow!("{} holds no record files", path.display())));
            }
            found
        };
        self.files.iter().flat_map(within).collect()
    }

    /// Hands over each game of one file, or the error in its place.
    pub fn read(&self, path: &Path, mut take: impl FnMut(Result<Record>)) {
        match input::read_bytes(path) {
            Ok(bytes) => self.format.read(path, &bytes, self.size, |game| {
                take(game.map(|mut record| {
                    record.set_rule(record.stated_rule().or(self.rule));
                    record
                }));
            }),
            Err(error) => take(Err(error)),
        }
    }
}

/// Where records go, and in what form.
#[derive(Args)]
pub struct TargetArgs {
    /// sgf, psq, sav, lib, rif, json, pb (Protobuf), pos (a move string for each game) or
    /// binary-pos [default: by the name of --output]
    #[arg(long, value_name = "FORMAT", required_unless_present = "output")]
    to: Option<Format>,
    /// The file to write; an existing folder gets one file for each game [default: standard output]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The encoding of the text in lib and psq files [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    output_encoding: Option<String>,
}

/// Records on their way to a file, a folder or standard output.
pub struct Target<'a> {
    args: &'a TargetArgs,
    format: Format,
    writer: Writer,
    games: usize,
    losses: Vec<Loss>,
}

impl TargetArgs {
    pub fn open(&self) -> Result<Target<'_>> {
        let named = || Format::of_file_name(&self.file()?.to_string_lossy());
        let format = self.to.or_else(named).context("name a format with --to")?;
        let is_seen = self.file().is_none() && io::stdout().is_terminal();
        ensure!(format.is_text() || !is_seen, "{format} is binary; name a file with --output");
        Ok(Target { args: self, format, writer: self.writer(format)?, games: 0, losses: vec![] })
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    fn writer(&self, format: Format) -> Result<Writer> {
        Ok(Writer::new(format).with_encoding(self.output_encoding.as_deref().unwrap_or("utf-8"))?)
    }
}

impl Target<'_> {
    pub fn push(&mut self, record: &Record) -> Result<()> {
        match self.args.file().filter(|path| path.is_dir()) {
            Some(folder) => {
                let mut writer = self.args.writer(self.format)?;
                writer.push(record)?;
                let written = writer.finish();
                let path =
                    folder.join(format!("{:06}.{}", self.games + 1, self.format.extension()));
                std::fs::File::create_new(&path)
                    .and_then(|mut file| file.write_all(&written.bytes))
                    .with_context(|| format!("can't write {}", path.display()))?;
                self.losses.extend(written.losses);
                self.losses.sort();
                self.losses.dedup();
            }
            None => self.writer.push(record)?,
        }
        self.games += 1;
        Ok(())
    }

    /// Writes the file, unless it would be empty, and says what the format dropped.
    pub fn finish(mut self) -> Result<()> {
        let written = self.writer.finish();
        match self.args.file() {
            _ if self.games == 0 => {}
            Some(path) if path.is_dir() => {}
            Some(path) => replace_file(path, &written.bytes)
                .with_context(|| format!("can't write {}", path.display()))?,
            None => io::stdout().write_all(&written.bytes).and_then(|()| io::stdout().flush())?,
        }
        self.losses.extend(written.losses);
        if !self.losses.is_empty() {
            eprintln!("note: {} drops {}", self.format.name(), describe(&self.losses).join(", "));
        }
        if self.losses.contains(&Loss::OtherGames) {
            eprintln!("note: a folder as --output gets one file for each game");
        }
        Ok(())
    }
}

fn describe(losses: &[Loss]) -> Vec<String> {
    losses.iter().map(Loss::to_string).collect()
}

/// A file that exists keeps its content until the new one is whole.
fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !path.is_file() {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize()?;
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(bytes)?;
    file.as_file().set_permissions(path.metadata()?.permissions())?;
    Ok(file.persist(path).map(drop)?)
}

#[derive(Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    report: OutputArgs,
}

/// What `--json` says of one game.
#[derive(Serialize)]
struct Converted {
    /// The game as a file of its own, unless it went to `--output`.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    dropped: Vec<String>,
}

pub fn convert(ConvertArgs { source, target: args, report }: ConvertArgs) -> Result<ExitCode> {
    let (mut target, is_json) = (args.open()?, report.json);
    let (format, is_inline) = (target.format, is_json && args.file().is_none());
    ensure!(format.is_text() || !is_inline, "{format} is binary, so --json needs --output");
    let mut convert = |record: &Record| {
        if !is_inline {
            target.push(record)?;
        }
        if !is_json {
            return Ok(None);
        }
        let mut writer = Writer::new(format);
        writer.push(record)?;
        let written = writer.finish();
        let text = is_inline.then(|| String::from_utf8_lossy(&written.bytes).into());
        anyhow::Ok(Some(Converted { text, dropped: describe(&written.losses) }))
    };
    let (mut report, mut printed) = (Report::new(report, 1), Ok(()));
    let mut tell = |item: Result<Option<Converted>>| {
        if let Some(item) = item.transpose().filter(|_| printed.is_ok()) {
            printed = report.item(item, |_| String::new());
        }
    };
    let files = source.files();
    let same = |a: &Path, b: &Path| {
        a.canonicalize().ok().is_some_and(|a| b.canonicalize().ok() == Some(a))
    };
    let is_in_place =
        files.iter().flatten().any(|file| args.file().is_some_and(|to| same(file, to)));
    for file in files {
        let Ok(path) = file else {
            tell(file.map(|_| None));
            continue;
        };
        let mut number = 0;
        source.read(&path, |game| {
            number += 1;
            let place = || format!("{}: game {number}", input::name(&path));
            tell(game.and_then(|record| convert(&record).with_context(place)));
        });
    }
    printed?;
    let status = report.finish(ExitCode::SUCCESS);
    let is_whole = status != ExitCode::from(BAD_INPUT);
    ensure!(
        is_whole || !is_in_place,
        "--output is also an input and would lose games; it is unchanged"
    );
    target.finish()?;
    Ok(status)
}
