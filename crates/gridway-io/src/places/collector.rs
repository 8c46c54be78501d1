//! Gathers places within the memory limit, keeps areas to their floor, and says what was left out.

use gridway::{Cell, Cells, Field, FieldKind, Grid, Kind, Query, Searcher};

use super::list::{Places, Role, Site};
use crate::error::{QUOTED_CHARACTERS, Result};
use crate::options::Options;
use crate::{Error, Id, footprint};

/// A note names no more places than this.
const MOST_NAMED: usize = 20;

/// Why a place is left out.
#[derive(Clone, Copy)]
pub(super) enum Lack {
    Position,
    Projection,
    Map,
    Floor,
}

/// Some places that a note is about.
#[derive(Default)]
struct Named {
    count: usize,
    names: Vec<String>,
}

impl Named {
    fn add(&mut self, id: Option<&Id>, index: usize) {
        self.count += 1;
        if self.names.len() < MOST_NAMED {
            self.names.push(match id {
                Some(Id::Text(text)) => {
                    format!("{:?}", text.chars().take(QUOTED_CHARACTERS).collect::<String>())
                }
                Some(number) => format!("id {number}"),
                None => format!("number {}", index + 1),
            });
        }
    }

    /// Such as `2 places off the map: id 7, "Mill"`, unless there are none.
    fn account(&self, what: &str) -> Option<String> {
        let Self { count, names } = self;
        let more =
            if *count > names.len() { format!(" and {} more", count - names.len()) } else { String::new() };
        let places = if *count == 1 { "place" } else { "places" };
        (*count > 0).then(|| format!("{count} {places} {what}: {}{more}", names.join(", ")))
    }
}

pub(super) struct Collector {
    /// They count the places so far as held.
    pub options: Options,
    sites: Vec<Site>,
    count: usize,
    /// For each [`Lack`].
    left_out: [Named; 4],
    /// Why the first place that is off the map may be so.
    miss: Option<String>,
}

impl Collector {
    pub fn new(options: Options) -> Self {
        Self { options, sites: Vec::new(), count: 0, left_out: Default::default(), miss: None }
    }

    /// The next place of the file, whose cost and time may then be set.
    pub fn add(&mut self, id: Option<Id>, cells: Cells, is_area: bool) -> Result<&mut Site> {
        let site = Site { id, index: self.count, cells, cost: 0.0, time: 0.0, is_area };
        let (bytes, last) = (site.bytes(), self.sites.len());
        self.options.check_room(bytes)?;
        self.options.held += bytes;
        self.count += 1;
        self.sites.push(site);
        Ok(&mut self.sites[last])
    }

    /// Leaves out the next place of the file.
    pub fn skip(&mut self, id: Option<Id>, lack: Lack) {
        self.left_out[lack as usize].add(id.as_ref(), self.count);
        self.count += 1;
    }

    /// Keeps the first account of a point that is off the map, in case they all are.
    pub fn explain_miss(&mut self, account: impl FnOnce() -> String) {
        self.miss.get_or_insert_with(account);
    }

    pub fn finish(mut self, grid: &Grid, role: Role, mut notes: Vec<String>) -> Result<Places> {
        let is_floor = |cell| grid.kind(cell) == Some(Kind::Floor);
        let (skipped, floor) = match role {
            Role::End(query) => {
                let standing = self.standing(grid, query)?;
                let can_stand = |cell| standing.as_ref().is_none_or(|field| field.get(cell) == Some(0.0));
                let skipped =
                    self.keep(|cell| is_floor(cell) && can_stand(cell), query.rules().snap > 0.0)?;
                notes.extend(self.note_on_points(is_floor));
                (skipped, "floor within limits")
            }
            Role::Fire => {
                let burns = |cell| is_floor(cell) || grid.is_off_limits(cell);
                notes.extend(self.note_on_points(burns));
                (self.keep(burns, false)?, "floor")
            }
            Role::Avoid => (0, ""),
        };
        let advice = if matches!(role, Role::End(_)) { " (--snap DISTANCE reaches the nearest)" } else { "" };
        let accounts = self.accounts(&format!("with no {floor}{advice}"));
        if self.sites.is_empty() {
            let causes: Vec<String> = accounts.into_iter().chain(self.miss).collect();
            return Err(Error::new(match causes.is_empty() {
                true => "there are no places here".into(),
                false => format!("no place is left: {}", causes.join("; ")),
            }));
        }
        match skipped {
            0 => {}
            1 => notes.push(format!("1 cell is not {floor}, and is skipped")),
            _ => notes.push(format!("{skipped} cells are not {floor}, and are skipped")),
        }
        notes.extend(accounts.into_iter().map(|account| format!("left out {account}")));
        Ok(Places { sites: self.sites, count: self.count, notes, companions: Vec::new(), format: None })
    }

    /// A field that is 0 where the traveller can stand in an area, if the query has limits that the grid does not show.
    fn standing(&self, grid: &Grid, query: &Query) -> Result<Option<Field>> {
        let (rules, areas) = (query.rules(), self.sites.iter().filter(|site| site.is_area));
        let keeps_clear_of_avoided = grid.clearance() > 0.0 && !query.avoided().is_empty();
        if !(rules.body > 1 || rules.clearance > 0.0 || keeps_clear_of_avoided)
            || areas.clone().next().is_none()
        {
            return Ok(None);
        }
        let bytes = areas.clone().map(|site| footprint::own_set(&site.cells)).sum();
        self.options.check_room(bytes)?;
        let cells: Cells = areas.flat_map(|site| site.cells.iter()).collect();
        let traveller =
            Query::new().body(rules.body).clearance(rules.clearance).avoid(query.avoided().clone());
        let mut searcher = Searcher::with_max_memory(self.options.max_memory - self.options.held - bytes);
        Ok(Some(searcher.field(grid, &traveller.goal(cells).within(0.0), FieldKind::ToGoal)?))
    }

    /// Cuts each area down to the cells that are wanted, and returns how many the remaining places lose.
    fn keep(&mut self, is_wanted: impl Fn(Cell) -> bool, spares_stranded: bool) -> Result<usize> {
        let (mut sites, mut skipped) = (std::mem::take(&mut self.sites), 0);
        for site in sites.iter_mut().filter(|site| site.is_area) {
            let (all, wanted) = (site.cells.len(), site.cells.iter().filter(|&cell| is_wanted(cell)).count());
            if wanted == all || (wanted == 0 && spares_stranded) {
                continue;
            }
            self.options.check_room(footprint::own_set(&site.cells))?;
            site.cells = site.cells.iter().filter(|&cell| is_wanted(cell)).collect();
            match wanted {
                0 => self.left_out[Lack::Floor as usize].add(site.id.as_ref(), site.index),
                _ => skipped += all - wanted,
            }
        }
        sites.retain(|site| !site.cells.is_empty());
        self.sites = sites;
        Ok(skipped)
    }

    fn accounts(&self, without_floor: &str) -> Vec<String> {
        let causes = [
            "with no position",
            "that the map's coordinate system cannot hold",
            "off the map",
            without_floor,
        ];
        self.left_out.iter().zip(causes).filter_map(|(named, cause)| named.account(cause)).collect()
    }

    /// Points stay wherever they are, and a search that refuses one can name only its cell.
    fn note_on_points(&self, is_floor: impl Fn(Cell) -> bool) -> Option<String> {
        let mut named = Named::default();
        for site in self.sites.iter().filter(|site| !site.is_area && !site.cells.iter().all(&is_floor)) {
            named.add(site.id.as_ref(), site.index);
        }
        named.account("on a cell that is not floor")
    }
}
