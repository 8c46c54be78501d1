//! Prints how much faster gridway is than the baselines. Arguments pick the jobs whose names hold them.

fn main() {
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    gridway_bench::run(1000, &filters);
}
