//! `gridway batch`

mod line;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gridway::{Cells, Error, Moves, Searcher};
use gridway_io::Pair;

use self::line::{Answer, Line, Style};
use super::Status;
use crate::args::JobArgs;
use crate::job::Job;
use crate::memory::Memory;
use crate::progress::Progress;
use crate::{output, searching};

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON object a line instead of a table
    #[arg(long)]
    json: bool,
    /// Put each route's path in the JSON
    #[arg(long, requires = "json")]
    paths: bool,
    /// Say why a route is missing, which takes more searches
    #[arg(long)]
    explain: bool,
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    job: JobArgs,
    /// A Moving AI .scen, which implies --moves 8, or a CSV of row,col,row,col
    #[arg(required_unless_present = "size", help_heading = None::<&str>)]
    queries: Option<PathBuf>,
}

/// Chunks of queries grow from the first size to the last until one takes this long. Waiting for a chunk's
/// slowest query is then a small share of its time.
const FIRST_CHUNK: usize = 32;
const LAST_CHUNK: usize = 8192;
const CHUNK_GROWTH: usize = 4;
const CHUNK_TIME: Duration = Duration::from_millis(150);

/// The rows that are in hand get what is left of the memory limit divided by this, and so do their lines.
const CHUNK_SHARES: usize = 16;
/// What a row and its result take in the lists that they pass through.
const BYTES_A_ROW: usize = 512;

type Row = Result<Pair, gridway_io::Error>;

struct Batch<'a> {
    args: &'a Args,
    job: &'a Job,
    /// What the searcher was given.
    memory: Memory,
    /// The bytes of lines after which a chunk ends early.
    most_text: usize,
}

pub fn run(mut args: Args) -> Result<Status> {
    ensure!(
        args.job.ends.is_empty(),
        "batch takes its starts and goals from the queries, not from --from and --to"
    );
    let path = args.queries.take().or_else(|| args.job.map.map.take()).context("give the file of queries")?;
    let mut job = args.job.load_without_noting_idle()?;
    // Each row has its own ends, and would copy the map's for nothing.
    job.query = job.query.start(Cells::new()).goal(Cells::new());
    let mut job = job.marked();
    let memory = job.memory_beside_searcher();
    let share = memory.left() / CHUNK_SHARES;
    let mut queries =
        args.job.map.reader(job.memory_beside_job()).stream_queries(&path, job.map.grid.shape())?;
    if queries.is_scenario() && !args.job.travel.has("moves") {
        job.query = job.query.moves(Moves::Eight);
    }
    args.job.travel.note_idle(&job.query);
    if job.query.rules().waypoints && !args.json {
        output::note("--waypoints has no effect on the table; add --json");
    }
    let progress = Progress::new(queries.most_rows, "queries");
    let batch = Batch { args: &args, job: &job, memory: memory.holding(2 * share), most_text: share };
    let mut searcher = Searcher::with_max_memory(batch.memory.left());
    progress.tick_during(&mut searcher);
    searcher.check(&job.map.grid, &job.query)?;

    let largest_chunk = (share / BYTES_A_ROW).clamp(FIRST_CHUNK, LAST_CHUNK);
    let (mut rows, mut chunk, mut answered, mut matched) = (Vec::new(), FIRST_CHUNK, 0, 0);
    let (mut plans, mut errors) = (HashSet::new(), 0);
    let mut is_read =
        args.json || output::print(|out| writeln!(out, "from\tto\tcost\tsteps\tbreaches\tnote"))?;
    while is_read {
        let began = Instant::now();
        while rows.len() < chunk
            && let Some(row) = queries.next_row()?
        {
            rows.push(row);
        }
        if rows.is_empty() {
            break;
        }
        let lines = batch.answer(&rows, &mut searcher);
        rows.drain(..lines.len());
        answered += lines.len();
        for line in &lines {
            matched += usize::from(line.matches);
            errors += usize::from(line.is_error);
            if job.is_verbose && plans.insert(line.plan.clone()) {
                progress.hidden(|| output::plan(&line.plan));
            }
        }
        is_read = progress
            .hidden(|| output::print(|out| lines.iter().try_for_each(|line| line.write(&job, out))))?;
        progress.advance(lines.len());
        if began.elapsed() < CHUNK_TIME {
            chunk = (CHUNK_GROWTH * chunk).min(largest_chunk);
        }
    }
    drop(progress);
    if errors > 0 && is_read {
        output::note(&format!("{errors} of {answered} rows could not be answered; each says why"));
    }
    if queries.is_scenario() && is_read {
        output::note(&format!("matched {matched} of {answered} published lengths"));
    }
    Ok(Status::Done)
}

impl Batch<'_> {
    /// The lines of the first rows: one at least, and all unless they are long.
    fn answer(&self, rows: &[Row], searcher: &mut Searcher) -> Vec<Line> {
        let (numbered, text) = (rows.iter().enumerate().collect::<Vec<_>>(), AtomicUsize::new(0));
        let threads = self.args.threads.unwrap_or(0).into();
        let results = searcher.in_parallel(&numbered, threads, |searcher, &(index, row)| {
            if index > 0 && text.load(Ordering::Relaxed) > self.most_text {
                return Ok(None);
            }
            let line = match row {
                Ok(pair) => self.search(pair, searcher)?,
                Err(error) => self.line(None, Answer::Invalid(error.to_string())),
            };
            text.fetch_add(line.bytes(), Ordering::Relaxed);
            Ok(Some(line))
        });
        let mut lines = Vec::with_capacity(rows.len());
        for (result, row) in results.into_iter().zip(rows) {
            lines.push(match result {
                Ok(Some(line)) => line,
                Ok(None) => break,
                Err(error) => {
                    self.line(row.as_ref().ok(), Answer::Invalid(self.memory.restate(error).to_string()))
                }
            });
        }
        lines
    }

    fn search(&self, pair: &Pair, searcher: &mut Searcher) -> Result<Line, Error> {
        let (grid, query) = (&self.job.map.grid, self.job.query.clone().start(pair.start).goal(pair.goal));
        let route = searcher.route(grid, &query)?;
        let plan = if self.job.is_verbose { searcher.last_plan() } else { String::new() };
        let answer = match route {
            Some(route) => Answer::Found(route),
            None if self.args.explain => Answer::Missing(searching::explain(searcher, grid, &query)?),
            None => Answer::Missing(None),
        };
        let mut line = self.line(Some(pair), answer);
        line.plan = plan;
        Ok(line)
    }

    fn line(&self, pair: Option<&Pair>, answer: Answer) -> Line {
        let style = match (self.args.json, self.args.paths) {
            (false, _) => Style::Table,
            (true, false) => Style::Json,
            (true, true) => Style::JsonWithPaths,
        };
        Line::new(self.job, style, pair, answer)
    }
}
