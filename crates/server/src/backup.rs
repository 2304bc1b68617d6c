//! Copies a data folder while servers and commands go on using it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rusqlite::{Connection, OpenFlags};

use crate::identity::KEY_FILE;

/// Makes `target` a data folder that holds what `source` holds, and returns its files. It appears
/// whole or not at all, and only this user can read it.
pub fn backup(source: &Path, target: &Path) -> io::Result<Vec<PathBuf>> {
    let target = std::path::absolute(target)?;
    if target.read_dir().map_or(target.exists(), |mut entries| entries.next().is_some()) {
        return Err(io::Error::other("it exists already"));
    }
    let mut names = Vec::new();
    for entry in fs::read_dir(source)? {
        let name = PathBuf::from(entry?.file_name());
        let is_kept = name.extension().is_some_and(|kind| kind == "sqlite" || kind == "json");
        names.extend((is_kept || name == Path::new(KEY_FILE)).then_some(name));
    }
    if names.is_empty() {
        return Err(io::Error::other("the data folder holds nothing of Ludens"));
    }
    names.sort();
    let parent = target.parent().unwrap_or(&target);
    fs::create_dir_all(parent)?;
    let mut draft = tempfile::Builder::new();
    #[cfg(unix)]
    draft.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let draft = draft.tempdir_in(parent)?;
    for name in &names {
        let (from, to) = (source.join(name), draft.path().join(name));
        if name.extension().is_some_and(|kind| kind == "sqlite") {
            let failed = |cause| io::Error::other(format!("{}: {cause}", name.display()));
            copy_database(&from, &to).map_err(failed)?;
        } else {
            fs::copy(from, &to)?;
        }
        fs::File::options().append(true).open(to)?.sync_all()?;
    }
    fs::rename(draft.path(), &target)?;
    Ok(names.iter().map(|name| target.join(name)).collect())
}

/// Reads in one transaction, so the copy is of one moment, and no writer has to wait.
fn copy_database(from: &Path, to: &Path) -> rusqlite::Result<()> {
    let source = Connection::open_with_flags(from, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let to = to.to_str().ok_or_else(|| rusqlite::Error::InvalidPath(to.into()))?;
    source.execute("VACUUM INTO ?1", [to]).map(drop)
}
