use std::path::Path;
use std::{env, fs};

use ludens_gomoku_records::{Format, Reader};

use crate::fuzz::exercise;
use crate::support::{moves, write};

#[test]
#[ignore = "reads LUDENS_CORPUS"]
fn real_files_open_and_survive_conversion() {
    let root = Path::new(&env::var("LUDENS_CORPUS").unwrap()).join("gomoku/records");
    let open = |path: &Path| {
        let reader = Reader::new().with_file_name(path.to_str().unwrap());
        reader.read(&fs::read(path).unwrap()).unwrap_or_else(|error| panic!("{path:?}: {error}"))
    };
    let folders = fs::read_dir(&root)
        .unwrap()
        .flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap());
    for path in folders.map(|file| file.unwrap().path()) {
        let games = open(&path);
        games.iter().for_each(exercise);
        for format in [Format::Sgf, Format::of_content(&fs::read(&path).unwrap()).unwrap()] {
            let written = write(format, &games);
            assert!(Reader::new().read(&written.bytes).unwrap() == games, "{path:?} as {format}");
            assert_eq!(written.losses, []);
        }
    }
    // These were counted in the files' bytes.
    let nodes =
        |name| open(&root.join(name)).iter().map(|game| game.nodes().count() - 1).sum::<usize>();
    assert_eq!(nodes("renlib/Allrenjuopenings.lib"), 39_884);
    assert_eq!(nodes("sgf/yamaguchi-fifth-moves-gb2312.sgf"), 8200 + 7338);
    assert_eq!(nodes("sgf/yixin-vs-qi-guan-2018.sgf"), 203 + 199);
    assert_eq!(moves(&open(&root.join("renlib/pos_4th_is_a_pass.lib"))[0]), "h8i8g8--j8");
}
