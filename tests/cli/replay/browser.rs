//! The site in headless Chromium. The steps are in tests/browser/site.test.js.

use super::CLASH;
use crate::club::Club;
use std::path::Path;
use std::process::Command;

#[test]
#[ignore = "needs tests/servers/run"]
fn the_site_works_in_a_browser() {
    let sites = Club::empty();
    for sequence in ["standard", "fire-first"] {
        let club = Club::with_game(&[&format!("sequence={sequence}")]);
        club.play_orders(&format!(
            "{CLASH}Shrike: set name <script>alert(1)</script>\n"
        ));
        club.play_orders(
            "after end game winner blue\ncomment: </script><img src=x onerror=alert(2)>",
        );
        let site = sites.path(sequence);
        let replay = club.command("replay picket -o").arg(site).output();
        assert!(replay.unwrap().status.success());
    }
    let here = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/browser");
    assert!(
        Command::new(here.join("install"))
            .status()
            .unwrap()
            .success()
    );
    let mut node = Command::new("node");
    node.arg(here.join("site.test.js"));
    let ran = node.current_dir(sites.path("")).output().unwrap();
    assert!(
        ran.status.success(),
        "{}{}",
        String::from_utf8_lossy(&ran.stdout),
        String::from_utf8_lossy(&ran.stderr)
    );
}
