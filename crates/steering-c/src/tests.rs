//! What C can't test. `examples/crowd.c`, `tests/errors.c` and the C# tests do the rest.

use std::ffi::CStr;
use std::path::Path;

use ludens_steering::{Settings, World};

use crate::boundary::*;
use crate::world::{ludens_world_destroy, ludens_world_step};

#[test]
fn the_header_is_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let changed =
        builder.generate().unwrap().write_to_file(folder.join("include/ludens_steering.h"));
    assert!(!changed, "include/ludens_steering.h was out of date, and is now rewritten");
}

#[test]
fn a_panic_becomes_an_error_and_spoils_only_its_world() {
    let [broken, sound] = [(); 2].map(|()| register(World::new(Settings::planar()).unwrap()));
    assert_eq!(with_world(broken, |_| panic!("on purpose")), LUDENS_ERROR_INTERNAL);
    // SAFETY: the message lasts until this thread's next error.
    assert_eq!(unsafe { CStr::from_ptr(ludens_last_error()) }, c"a bug in Ludens: on purpose");
    assert_eq!(ludens_world_step(broken), LUDENS_ERROR_INTERNAL);
    assert_eq!(ludens_world_step(sound), LUDENS_OK);
    assert_eq!(ludens_world_destroy(broken), LUDENS_OK);
}
