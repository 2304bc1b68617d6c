//! Release builds embed `web/`, so a new file there must rebuild them. Debug builds read it from disk.

fn main() {
    let embeds = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none();
    println!("cargo::rerun-if-changed={}", if embeds { "web" } else { "build.rs" });
}
