//! The site in headless Chromium. The steps are in tests/browser/site.test.js.

use super::CLASH;
use crate::club::Club;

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
    let foggy = Club::with_game(&["fog=sensors"]);
    foggy.play_orders("Shrike: set position 30,40\nMerlin: set position 30,20");
    let replay = foggy
        .command("replay picket --side blue -o")
        .arg(sites.path("fog"))
        .output();
    assert!(replay.unwrap().status.success());
    sites.run_in_browser("site.test.js", "chromium");
}
