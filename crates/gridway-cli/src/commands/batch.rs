//! `gridway batch`

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gridway::{Error, Explanation, Moves, Route, Searcher};
use gridway_io::Pair;

use super::Status;
use crate::args::JobArgs;
use crate::job::{self, Job};
use crate::progress::Progress;
use crate::{json, output, summary};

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

enum Answer {
    Found(Route),
    Missing(Option<Explanation>),
    Invalid(String),
}

/// What is printed for one query.
struct Line {
    text: Vec<u8>,
    /// Whether the route has its published length.
    matches: bool,
    /// Empty unless it is wanted.
    plan: String,
}

/// Chunks of queries grow from the first size to the last until one takes this long. Waiting for a chunk's
/// slowest query is then a small share of its time.
const FIRST_CHUNK: usize = 32;
const LAST_CHUNK: usize = 8192;
const CHUNK_GROWTH: usize = 4;
const CHUNK_TIME: Duration = Duration::from_millis(150);

pub fn run(mut args: Args) -> Result<Status> {
    ensure!(
        args.job.ends.is_empty(),
        "batch takes its starts and goals from the queries, not from --from and --to"
    );
    let path = args.queries.take().or_else(|| args.job.map.map.take()).context("give the file of queries")?;
    let mut job = args.job.load_without_noting_idle()?;
    let queries = args.job.map.reader().read_queries(path, job.map.grid.shape())?;
    if queries.is_scenario && !args.job.travel.has("moves") {
        job.query = job.query.moves(Moves::Eight);
    }
    args.job.travel.note_idle(&job.query);
    let mut searcher = job.searcher();
    searcher.check(&job.map.grid, &job.query)?;

    let progress = Progress::new(queries.rows.len(), "queries");
    let (mut rows, mut chunk, mut matched) = (&queries.rows[..], FIRST_CHUNK, 0);
    let mut plans = HashSet::new();
    let mut is_read =
        args.json || output::print(|out| writeln!(out, "from\tto\tcost\tsteps\tbreaches\tnote"))?;
    while !rows.is_empty() && is_read {
        let (now, began) = (rows.split_off(..chunk.min(rows.len())).unwrap_or_default(), Instant::now());
        let results =
            searcher.in_parallel(now, args.threads.unwrap_or(0).into(), |searcher, row| match row {
                Ok(pair) => search(&args, &job, pair, searcher),
                Err(error) => Ok(line(&args, None, &Answer::Invalid(error.to_string()))),
            });
        let mut texts = Vec::with_capacity(now.len());
        for (result, row) in results.into_iter().zip(now) {
            let line = result
                .unwrap_or_else(|error| line(&args, row.as_ref().ok(), &Answer::Invalid(error.to_string())));
            texts.push(line.text);
            matched += usize::from(line.matches);
            if job.is_verbose && plans.insert(line.plan.clone()) {
                progress.hidden(|| output::plan(&line.plan));
            }
        }
        is_read =
            progress.hidden(|| output::print(|out| texts.iter().try_for_each(|text| out.write_all(text))))?;
        progress.advance(now.len());
        if began.elapsed() < CHUNK_TIME {
            chunk = (CHUNK_GROWTH * chunk).min(LAST_CHUNK);
        }
    }
    drop(progress);
    if queries.is_scenario && is_read {
        output::note(&format!("matched {matched} of {} published lengths", queries.rows.len()));
    }
    Ok(Status::Done)
}

fn search(args: &Args, job: &Job, pair: &Pair, searcher: &mut Searcher) -> Result<Line, Error> {
    let query = job.query.clone().start(pair.start).goal(pair.goal);
    let route = searcher.route(&job.map.grid, &query)?;
    let plan = if job.is_verbose { searcher.last_plan() } else { String::new() };
    let answer = match route {
        Some(route) => Answer::Found(route),
        None if args.explain => Answer::Missing(job::explain(searcher, &job.map.grid, &query)?),
        None => Answer::Missing(None),
    };
    Ok(Line { plan, ..line(args, Some(pair), &answer) })
}

fn line(args: &Args, pair: Option<&Pair>, answer: &Answer) -> Line {
    let matches = match answer {
        Answer::Found(route) => pair.and_then(|pair| pair.matches(Some(route.cost()))),
        Answer::Missing(_) => pair.and_then(|pair| pair.matches(None)),
        // A published query may start on a tree and say that there is no route.
        Answer::Invalid(_) => pair.filter(|pair| pair.published == Some(0.0)).map(|_| true),
    };
    let mut text = Vec::with_capacity(128);
    let published = pair.and_then(|pair| pair.published).map(|length| (length, matches == Some(true)));
    let written = match answer {
        _ if !args.json => table_row(&mut text, pair, answer, published),
        Answer::Found(route) => {
            json::write_line(&mut text, &json::Row::new(json::Found::new(route, args.paths), published))
        }
        Answer::Missing(why) => {
            json::write_line(&mut text, &json::Row::new(json::Missing::new(*why), published))
        }
        Answer::Invalid(error) => {
            json::write_line(&mut text, &json::Row::new(json::Missing::invalid(error), published))
        }
    };
    written.expect("writing to memory succeeds");
    Line { text, matches: matches == Some(true), plan: String::new() }
}

fn table_row(
    out: &mut Vec<u8>,
    pair: Option<&Pair>,
    answer: &Answer,
    published: Option<(f64, bool)>,
) -> io::Result<()> {
    match pair {
        Some(Pair { start, goal, .. }) => write!(out, "{},{}\t{},{}\t", start.0, start.1, goal.0, goal.1)?,
        None => write!(out, "\t\t")?,
    }
    match answer {
        Answer::Found(route) => {
            write!(out, "{}\t{}\t{}\t", summary::number(route.cost()), route.steps(), route.breaches())?
        }
        Answer::Missing(None) => write!(out, "\t\t\tno route")?,
        Answer::Missing(Some(why)) => write!(out, "\t\t\tno route: {}", summary::reason(*why, "hazard"))?,
        Answer::Invalid(error) => {
            write!(out, "\t\t\terror: {}", output::inert(error).replace(['\t', '\n'], " "))?
        }
    }
    match published {
        Some((length, false)) => writeln!(out, "(published: {length})"),
        _ => writeln!(out),
    }
}
