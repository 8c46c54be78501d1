//! Files damaged at random: whatever is read is a usable map, and whatever is not has a message.

use std::path::Path;

use gridway_io::{Format, Layer, Layout, Reader, Role, write_layer};

const SEEDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../.fuzz/seeds");

fn samples() -> Vec<Vec<u8>> {
    let folders = std::fs::read_dir(SEEDS).unwrap();
    let files = folders.flat_map(|folder| std::fs::read_dir(folder.unwrap().path()).unwrap());
    let mut samples: Vec<Vec<u8>> = files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    for format in [Format::Npy, Format::GeoTiff] {
        let mut bytes = Vec::new();
        write_layer(&Layer::from_fn((2, 3), |(row, col)| (row + col) as f64), format, f64::NAN, &mut bytes)
            .unwrap();
        samples.push(bytes);
    }
    samples.push(crate::binary::png(2, 1, png::ColorType::Grayscale, png::BitDepth::Eight, &[0, 255]));
    samples.sort();
    samples
}

fn damaged(sample: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=bytes.len());
        let end = (at + random.usize(..3)).min(bytes.len());
        match random.u8(..8) {
            0 => bytes.truncate(at),
            1 => drop(bytes.splice(at..end, *b"99999999999")),
            2 | 3 => drop(bytes.splice(at..end, [random.u8(..)])),
            _ => drop(bytes.splice(at..end, [sample[random.usize(..sample.len())]])),
        }
    }
    bytes
}

#[test]
fn no_damage_causes_a_panic() {
    let (mut random, reader, mut counts) =
        (fastrand::Rng::with_seed(1), Reader::new().max_memory(1 << 24), [0, 0]);
    let map = crate::places::utm();
    for sample in samples().iter().cycle().take(20_000) {
        let bytes = damaged(sample, &mut random);
        let read = reader.parse_map(&bytes);
        counts[usize::from(read.is_ok())] += 1;
        match read {
            Ok(file) => assert!(file.map.starts.iter().all(|start| file.map.grid.kind(start).is_some())),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
        assert!(reader.parse_layer(&bytes, (2, 3)).ok().is_none_or(|layer| layer.values.len() == 6));
        if let Ok(places) = reader.parse_places(&bytes, &map, Role::Fire) {
            assert!(places.cells().iter().all(|cell| map.map.grid.kind(cell).is_some()));
        }
        assert!(reader.parse_queries(&bytes, (2, 4)).ok().is_none_or(|queries| !queries.rows.is_empty()));
    }
    assert!(counts[0] > 1000 && counts[1] > 1000, "{counts:?}");
}

#[test]
fn damaged_lists_stay_on_the_map() {
    let (mut random, folder, file) =
        (fastrand::Rng::with_seed(2), tempfile::tempdir().unwrap(), crate::places::utm());
    let (house, reader) = (gridway::Building::new([&file.map.grid; 2]).unwrap(), Reader::new());
    let layouts = [(Layout::from(&file), &file.map.grid), (Layout::building(&house, []), house.grid())];
    for name in ["links", "storeys", "closures"] {
        let (sample, mut count) = (std::fs::read(Path::new(SEEDS).join("lists").join(name)).unwrap(), 0);
        for _ in 0..1000 {
            let path = crate::saved(&folder, name, damaged(&sample, &mut random));
            for (layout, grid) in &layouts {
                let links = reader.read_links(&path, layout).into_iter().flat_map(|list| list.items);
                let closures = reader.read_closures(&path, layout).into_iter().flat_map(|list| list.items);
                let ends = links.flat_map(|link| <[_; 2]>::from(link.ends()));
                for cell in ends.chain(closures.map(|closure| closure.cell())) {
                    assert!(grid.kind(cell).is_some());
                    count += 1;
                }
            }
        }
        assert!(count > 20, "{name}: {count}");
    }
}
