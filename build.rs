//! The folders that are built into the program. Cargo cannot otherwise tell when a file is added.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=games");
}
