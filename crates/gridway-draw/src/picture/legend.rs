//! What the legend of a scene lists.

use gridway::Route;

use super::canvas::Shape;
use super::colours::{self, BREACH, INK, REACH, ROUTES, mix};
use super::ground::{mark_keys, obstacle_keys};
use super::key::Key;
use super::{links, routes, waits};
use crate::{Scene, number};

/// With the ranges of the costs, and of the arrival times that the bands span.
pub(super) fn keys(
    scene: &Scene,
    costs: (f64, f64),
    times: Option<(f64, f64)>,
    is_animated: bool,
) -> Vec<Key> {
    let mut keys: Vec<Key> = mark_keys(scene).collect();
    keys.extend(match scene.stranded {
        Some(stranded) => crowd_keys(scene.routes, !stranded.is_empty()),
        None => choice_keys(scene),
    });
    keys.extend(scene.routes.iter().any(Route::exits).then(routes::exit_key));
    keys.extend(scene.routes.iter().any(|route| !route.links().is_empty()).then(links::hop_key));
    keys.extend(scene.routes.iter().any(|route| !route.waits().is_empty()).then(waits::key));
    if scene.reach.is_some() {
        keys.push(Key::Swatch(mix(colours::FLOOR, REACH, 0.7), "within reach".into()));
        let overrun = Key::Swatch(colours::overrun(colours::FLOOR), "reached before the hazard".into());
        keys.extend((is_animated && times.is_some()).then_some(overrun));
    }
    keys.extend(obstacle_keys(scene));
    if costs.0 < costs.1 {
        keys.push(Key::Scale(colours::of_cost, costs, "cost".into()));
    }
    if let Some(times) = times {
        keys.push(Key::Scale(colours::of_band, times, "hazard arrives".into()));
    }
    keys.extend(scene.stay_range().map(|(least, most)| {
        let longest = if most > least { format!(" to {}", number(most, 4)) } else { String::new() };
        Key::Words(format!("hazard leaves after {}{longest}", number(least, 4)))
    }));
    keys
}

fn crowd_keys(routes: &[Route], has_stranded: bool) -> Vec<Key> {
    let keys = [
        (has_stranded, Key::Marker(Shape::Cross, colours::STRANDED, "no route".into())),
        (!routes.is_empty(), Key::Line(ROUTES[0], "route".into())),
        (routes.iter().any(|route| route.breaches() > 0), breach_key()),
        (routes.iter().any(|route| !route.reached()), nearest_key()),
    ];
    keys.into_iter().filter(|(applies, _)| *applies).map(|(_, key)| key).collect()
}

fn choice_keys(scene: &Scene) -> Vec<Key> {
    let (routes, mut keys) = (scene.routes, Vec::new());
    keys.extend(routes.iter().zip(ROUTES).enumerate().map(|(index, (route, colour))| {
        let label = match routes.len() - index {
            _ if routes.len() == 1 => "route".into(),
            more @ 2.. if index + 1 == ROUTES.len() => format!("{more} dearer routes"),
            _ => format!(
                "cost {}, steps {}, breaches {}",
                number(route.cost(), 5),
                route.steps(),
                route.breaches()
            ),
        };
        Key::Line(colour, label)
    }));
    if routes.iter().any(|route| route.breaches() > 0) {
        keys.push(breach_key());
    }
    if let Some(slack) = routes.first().and_then(Route::slack) {
        keys.push(Key::Marker(Shape::Ring, INK, format!("tightest point, slack {}", number(slack, 4))));
    }
    if let Some(route) = routes.first() {
        if !route.waypoints().is_empty() {
            keys.push(Key::Line(INK, "waypoints".into()));
        }
        if scene.body > 1 {
            keys.push(Key::Swatch(colours::BODY, "under the body".into()));
        }
        if !route.reached() {
            keys.push(nearest_key());
        }
    }
    keys
}

fn breach_key() -> Key {
    Key::Marker(Shape::Diamond, BREACH, "breach".into())
}

fn nearest_key() -> Key {
    Key::Marker(Shape::Square, ROUTES[0], "nearest to the goal".into())
}
