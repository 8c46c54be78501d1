//! A solution of BOJ 4179 with two mistakes: it lets the traveller enter a cell together with the fire, and it takes for
//! granted that there is a fire.

use std::collections::VecDeque;

fn spread(map: &[Vec<u8>], mark: u8, may_enter: impl Fn(usize, usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut times = vec![vec![usize::MAX; map[0].len()]; map.len()];
    let cells = (0..map.len()).flat_map(|row| (0..map[0].len()).map(move |col| (row, col, 0)));
    let mut queue: VecDeque<_> = cells.filter(|&(row, col, _)| map[row][col] == mark).collect();
    if queue.is_empty() {
        std::process::exit(3);
    }
    while let Some((row, col, time)) = queue.pop_front() {
        let is_floor = map.get(row).and_then(|line| line.get(col)).is_some_and(|&cell| cell != b'#');
        if is_floor && times[row][col] == usize::MAX && may_enter(row, col, time) {
            times[row][col] = time;
            let around =
                [(row + 1, col), (row.wrapping_sub(1), col), (row, col + 1), (row, col.wrapping_sub(1))];
            queue.extend(around.map(|(row, col)| (row, col, time + 1)));
        }
    }
    times
}

fn main() {
    let map: Vec<Vec<u8>> = std::io::stdin().lines().skip(1).map(|line| line.unwrap().into()).collect();
    let fire = spread(&map, b'F', |_, _, _| true);
    let times = spread(&map, b'J', |row, col, time| time <= fire[row][col]);
    let sides = times.iter().flat_map(|row| [row[0], row[row.len() - 1]]);
    match sides.chain(times[0].iter().chain(&times[times.len() - 1]).copied()).min() {
        Some(time) if time < usize::MAX => println!("{}", time + 1),
        _ => println!("IMPOSSIBLE"),
    }
}
