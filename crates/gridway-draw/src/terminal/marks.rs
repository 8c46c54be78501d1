//! What a character can stand for, with its colour and its entry in the legend.

use anstyle::{AnsiColor, Style};

use crate::ways::{EAST, NORTH, SOUTH, WEST};

/// In the order of the legend.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Start,
    Goal,
    Traveller,
    Waiting,
    Route,
    Up,
    Down,
    Jump,
    Wait,
    Waypoint,
    Body,
    Breach,
    Source,
    Burning,
    Closed,
    Closing,
    Stairs,
    Entrance,
    Exit,
    OneWay,
    TwoWays,
    NotBack,
    DeadEnd,
    Wall,
    Blocked,
    OffLimits,
    Cost,
    Floor,
    Label,
    Gap,
}

impl Mark {
    pub fn style(self) -> Style {
        match self {
            Self::Start | Self::Goal => AnsiColor::BrightCyan.on_default().bold().invert(),
            Self::Body => AnsiColor::Cyan.on_default(),
            Self::OffLimits => AnsiColor::Magenta.on_default(),
            Self::Route | Self::Waypoint | Self::Traveller => AnsiColor::BrightCyan.on_default().bold(),
            Self::Breach => AnsiColor::BrightYellow.on_default().bold().invert(),
            Self::Source => AnsiColor::Red.on_default().bold().invert(),
            Self::Burning => AnsiColor::Red.on_default(),
            Self::Up | Self::Down | Self::Jump | Self::Wait => AnsiColor::BrightCyan.on_default().bold(),
            Self::Waiting => AnsiColor::BrightCyan.on_default().bold().invert(),
            Self::Closed => AnsiColor::Magenta.on_default().bold().invert(),
            Self::Closing => AnsiColor::Magenta.on_default(),
            Self::Stairs | Self::Entrance | Self::Exit => AnsiColor::Green.on_default().bold(),
            Self::OneWay | Self::TwoWays | Self::NotBack | Self::DeadEnd => AnsiColor::Green.on_default(),
            Self::Label => Style::new().bold(),
            Self::Wall | Self::Blocked | Self::Gap => Style::new(),
            Self::Cost => AnsiColor::Yellow.on_default(),
            Self::Floor => Style::new().dimmed(),
        }
    }

    /// The symbols and the meaning, for the marks that need explaining. Without symbols, those on the map are listed.
    pub fn key(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Start => ("S", "start"),
            Self::Goal => ("G", "goal"),
            Self::Traveller => ("@", "traveller"),
            Self::Route => (">", "route"),
            Self::Waypoint => ("*", "waypoint"),
            Self::Body => ("o", "under the body"),
            Self::OffLimits => (":", "off limits"),
            Self::Breach => ("B", "breach"),
            Self::Source => ("F", "fire"),
            Self::Burning => ("~", "burning"),
            Self::Blocked => ("X", "blocked"),
            Self::Cost => ("0-9", "cost (+ if more)"),
            Self::Waiting => ("", "waiting"),
            Self::Wait => ("", "wait"),
            Self::Up => ("", "route goes up"),
            Self::Down => ("", "route goes down"),
            Self::Jump => ("", "route takes a link"),
            Self::Closed => ("", "closed"),
            Self::Closing => ("", "closes"),
            Self::Stairs => ("", "stairs"),
            Self::Entrance => ("", "link from here"),
            Self::Exit => ("", "link to here"),
            Self::OneWay => ("", "one way"),
            Self::TwoWays => ("", "two ways"),
            Self::NotBack => ("", "any way but back"),
            Self::DeadEnd => ("", "cannot be left"),
            Self::Wall | Self::Floor | Self::Label | Self::Gap => return None,
        })
    }
}

/// A cell that may be left only in these `ways`.
pub(super) fn one_way(ways: u8) -> (Mark, char) {
    let along = |back: u8, forth: u8| i8::from(ways & forth != 0) - i8::from(ways & back != 0);
    match (ways.count_ones(), along(NORTH, SOUTH), along(WEST, EAST)) {
        (0, ..) => (Mark::DeadEnd, '×'),
        (1, down, right) => (Mark::OneWay, pointing(['↑', '↓', '←', '→'], down, right)),
        (2, 0, 0) => (Mark::TwoWays, if ways & EAST != 0 { '↔' } else { '↕' }),
        (2, -1, right) => (Mark::TwoWays, if right < 0 { '↖' } else { '↗' }),
        (2, _, right) => (Mark::TwoWays, if right < 0 { '↙' } else { '↘' }),
        (_, down, right) => (Mark::NotBack, pointing(['⇑', '⇓', '⇐', '⇒'], down, right)),
    }
}

fn pointing([north, south, west, east]: [char; 4], down: i8, right: i8) -> char {
    match (down, right) {
        (-1, _) => north,
        (1, _) => south,
        (_, -1) => west,
        _ => east,
    }
}
