//! The special rules that a catalogue entry can call on, with the keyword `has`.

use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Ability {
    // How a weapon fires.
    /// A natural 6 adds no die.
    NoRerolls,
    /// Any screen weakens it, though it rolls no beam dice.
    AnyScreens,
    /// Only advanced screens weaken it.
    AdvancedScreens,
    IgnoresHolofields,
    /// It must skip a turn between shots.
    Rests,
    /// It fires at ships only on a line that names it.
    Auxiliary,
    /// It needs no fire control.
    SelfAiming,
    /// Two 1s in one shot destroy it, past repair.
    BurnsOut,
    /// It can hurt only a ship with no armour, screen or field left.
    Feeble,
    /// With an advanced fire control it can act as a needle beam, or as an area defence system.
    Phaser,
    /// Each hit tests one system.
    EmpBeam,
    Transporter,
    BoardingTorpedo,
    Nova,
    Wave,
    /// Its mode can be changed in battle, for a turn's fire.
    Retunes,
    TwoStage,

    // Point defence.
    PdsDie,
    /// One die out to 12, or two within 6.
    LongReach,
    Scattergun,

    // Grades of other equipment.
    /// Of a drive, a screen, a fire control or an ADFC.
    Advanced,
    AreaScreen,
    /// A hangar that needs no launch tube, and cannot re-arm.
    Rack,
    GunboatRack,
    LaunchTube,
    Catapult,

    // Systems with rules of their own.
    Turret,
    Shroud,
    Reflex,
    Holofield,
    StealthField,
    /// Its index is its level.
    StealthHull,
    CloakDevice,
    CloakField,
    /// A cloaking field that is lost with its first hit.
    OneBox,
    SuicideCharge,
    /// The ship is lost with it.
    Flaw,
    CruiserDecoy,
    CapitalDecoy,
    Marines,
    TorpedoMagazine,
    /// Its mass is left out of the ship's for the combat points value.
    Hold,
    /// A large one re-arms gunboats.
    BoatBay,

    // Damage and design.
    /// It is never rolled for at a threshold, and no needle can pick it.
    BuiltIn,
    Unrepairable,
    /// A natural 6 at a threshold is past repair.
    Fragile,
    /// Its `mass` is counted in halves.
    HalfMass,
    /// A ship may have one for each 50 of its mass.
    OnePerFifty,
    /// A mount of two arcs is cheap, and must face one side.
    Broadside,
    /// Only a capital ship may have it.
    CapitalOnly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities([bool; Ability::VARIANTS.len()]);

impl Default for Abilities {
    fn default() -> Self {
        Self([false; _])
    }
}

impl Abilities {
    pub fn has(&self, ability: Ability) -> bool {
        self.0[ability as usize]
    }

    pub fn add(&mut self, ability: Ability) {
        self.0[ability as usize] = true;
    }

    pub fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] || other.0[at]))
    }
}
