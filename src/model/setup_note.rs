//! What setting out the table brings to light.

/// Something about a ship that the GM should know before play.
#[derive(Clone, Debug, PartialEq)]
pub struct SetupNote {
    pub ship: String,
    pub about: SetupIssue,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SetupIssue {
    /// Another ship has its name, so it now has this one.
    Renamed(String),
    HullFromMass(u32),
    NoHull,
    NoFireControl,
    GivenJumpCapacitor,
    NoCapacitor,
    OffTheTable,
}
