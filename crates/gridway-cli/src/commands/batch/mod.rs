//! `gridway batch`

mod line;
mod style;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gridway::{Cells, Error, Moves, Searcher};
use gridway_io::{Id, Pair, QueryRow, QueryStream};

use self::line::Line;
use self::style::{Answer, Entry, Style, Writer};
use super::Status;
use crate::args::JobArgs;
use crate::job::Job;
use crate::memory::Memory;
use crate::progress::Progress;
use crate::{files, output, placing, searching};

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON object a line instead of a table
    #[arg(long)]
    json: bool,
    /// Put each route's path in the JSON
    #[arg(long)]
    paths: bool,
    /// Write to a file instead: the table with the rows' ids as .csv or .tsv, .jsonl, or lines as .geojson; - prints CSV
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Say why a route is missing, which takes more searches
    #[arg(long)]
    explain: bool,
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    job: JobArgs,
    /// A Moving AI .scen, which implies --moves 8, or a CSV of row,col,row,col, or of coordinates under a header
    /// such as id,from_x,from_y,to_x,to_y. With --storey, a CSV of storey,row,col,storey,row,col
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

/// Writes a part of the output.
type Part<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

#[derive(Default)]
struct Tally {
    answered: usize,
    matched: usize,
    errors: usize,
}

impl Args {
    fn file(&self) -> Option<&PathBuf> {
        self.output.as_ref().filter(|&path| path != Path::new("-"))
    }

    fn style(&self) -> Result<Style> {
        let json = if self.paths { Style::JsonWithPaths } else { Style::Json };
        let extension = self.file().map(|path| files::extension(path, &["csv", "tsv", "jsonl", "geojson"]));
        let style = match extension.transpose()?.as_deref() {
            None if self.json => json,
            None if self.output.is_none() => Style::Printed,
            None | Some("csv") => Style::Table(b','),
            Some("tsv") => Style::Table(b'\t'),
            Some("jsonl") => json,
            Some(_) => Style::GeoJson,
        };
        ensure!(!self.json || style == json, "with --json, the name after -o must end in .jsonl");
        ensure!(
            !self.paths || style == json || style == Style::GeoJson,
            "--paths needs --json, or -o with a .jsonl file"
        );
        Ok(style)
    }
}

struct Batch<'a> {
    args: &'a Args,
    job: &'a Job,
    writer: Writer<'a>,
    /// What the searcher was given.
    memory: Memory,
    /// The bytes of rows, and of lines, after which a chunk ends early.
    most_text: usize,
}

pub fn run(mut args: Args) -> Result<Status> {
    ensure!(
        args.job.ends.is_empty(),
        "batch takes its starts and goals from the queries, not from --from and --to"
    );
    let path = args.queries.take().or_else(|| args.job.map.map.take()).context("give the file of queries")?;
    let style = args.style()?;
    let mut job = args.job.load_without_noting_idle()?;
    job.inputs.push(path.clone());
    job.check_outputs(args.file())?;
    // Each row has its own ends, and would copy the map's for nothing.
    job.query = job.query.start(Cells::new()).goal(Cells::new());
    let mut job = job.marked();
    let memory = job.memory_beside_searcher();
    let share = memory.left() / CHUNK_SHARES;
    let mut queries = match job.storeys.building() {
        Some(building) => QueryStream::of_building(&path, building, job.memory_beside_job().left())?,
        None => {
            let reader = args.job.map.reader(job.memory_beside_job());
            reader.stream_queries(&path, job.map.grid.shape(), job.placement())?
        }
    };
    if let Some(note) = queries.note() {
        output::note(&format!("{}: {note}", path.display()));
    }
    if queries.is_scenario() && !args.job.travel.has("moves") {
        job.query = job.query.moves(Moves::Eight);
    }
    args.job.note_on_travel(&job, None);
    if job.query.rules().waypoints && matches!(style, Style::Printed | Style::Table(_)) {
        output::note("--waypoints has no effect on the table; add --json");
    }
    let writer = Writer::new(&job, style, queries.has_ids());
    let batch = Batch { args: &args, job: &job, writer, memory: memory.holding(2 * share), most_text: share };
    let tally = match args.file() {
        Some(path) => batch.write_file(&mut queries, path)?,
        None => batch.answer_all(&mut queries, |part| output::print(part))?,
    };
    if let Some(path) = args.file().filter(|_| style == Style::GeoJson) {
        placing::note_on_geojson(path, job.placement());
    }
    let Some(Tally { answered, matched, errors }) = tally else { return Ok(Status::Done) };
    if errors > 0 {
        output::note(&format!("{errors} of {answered} rows could not be answered; each says why"));
    }
    if queries.is_scenario() {
        output::note(&format!("matched {matched} of {answered} published lengths"));
    }
    Ok(Status::Done)
}

impl Batch<'_> {
    fn write_file(&self, queries: &mut QueryStream, path: &Path) -> Result<Option<Tally>> {
        let mut outcome = Ok(None);
        let draft = files::draft(path, |out| {
            let answered = self.answer_all(queries, |part| Ok(part(out).map(|()| true)?));
            outcome = match answered.map_err(anyhow::Error::downcast::<io::Error>) {
                Ok(tally) => Ok(tally),
                Err(Ok(cannot_write)) => return Err(cannot_write),
                Err(Err(other)) => Err(other),
            };
            Ok(())
        })?;
        // A draft that is not kept is removed.
        let tally = outcome?;
        draft.keep()?;
        Ok(tally)
    }

    /// Gives the output to `send` in parts, for as long as that says that anyone reads. `None` if nobody did to the end.
    fn answer_all(
        &self,
        queries: &mut QueryStream,
        mut send: impl FnMut(Part) -> Result<bool>,
    ) -> Result<Option<Tally>> {
        let progress = Progress::new(queries.most_rows, "queries");
        let mut searcher = Searcher::with_max_memory(self.memory.left());
        progress.tick_during(&mut searcher);
        searcher.check(&self.job.map.grid, &self.job.query)?;

        let largest_chunk = (self.most_text / BYTES_A_ROW).clamp(FIRST_CHUNK, LAST_CHUNK);
        let (mut rows, mut chunk, mut tally, mut plans) =
            (Vec::new(), FIRST_CHUNK, Tally::default(), HashSet::new());
        let mut is_read = send(&|out| self.writer.begin(out))?;
        while is_read {
            let began = Instant::now();
            self.fill(&mut rows, chunk, queries)?;
            if rows.is_empty() {
                return Ok(send(&|out| self.writer.end(out))?.then_some(tally));
            }
            let lines = self.answer(&rows, tally.answered, &mut searcher);
            rows.drain(..lines.len());
            tally.answered += lines.len();
            for line in &lines {
                tally.matched += usize::from(line.matches);
                tally.errors += usize::from(line.is_error);
                if self.job.is_verbose && plans.insert(line.plan.clone()) {
                    progress.hidden(|| output::plan(&line.plan));
                }
            }
            is_read = progress
                .hidden(|| send(&|out| lines.iter().try_for_each(|line| line.write(&self.writer, out))))?;
            progress.advance(lines.len());
            if began.elapsed() < CHUNK_TIME {
                chunk = (CHUNK_GROWTH * chunk).min(largest_chunk);
            }
        }
        Ok(None)
    }

    /// Reads on until there are `count` rows, or fewer if their ids are long.
    fn fill(&self, rows: &mut Vec<QueryRow>, count: usize, queries: &mut QueryStream) -> Result<()> {
        let text_of = |row: &QueryRow| if let Some(Id::Text(text)) = &row.id { text.len() } else { 0 };
        let mut text: usize = rows.iter().map(text_of).sum();
        while rows.len() < count
            && text <= self.most_text
            && let Some(row) = queries.next_row()?
        {
            text += text_of(&row);
            rows.push(row);
        }
        Ok(())
    }

    /// The lines of the first rows, which follow `earlier` ones: one at least, and all unless they are long.
    fn answer(&self, rows: &[QueryRow], earlier: usize, searcher: &mut Searcher) -> Vec<Line> {
        let (numbered, text) = (rows.iter().enumerate().collect::<Vec<_>>(), AtomicUsize::new(0));
        let threads = self.args.threads.unwrap_or(0).into();
        let line_of = |index: usize, answer| {
            let QueryRow { id, pair } = &rows[index];
            let entry = Entry {
                number: earlier + index + 1,
                id: id.clone(),
                pair: pair.as_ref().ok().copied(),
                answer,
            };
            Line::new(entry, &self.writer)
        };
        let results = searcher.in_parallel(&numbered, threads, |searcher, &(index, row)| {
            if index > 0 && text.load(Ordering::Relaxed) > self.most_text {
                return Ok(None);
            }
            let (answer, plan) = match &row.pair {
                Ok(pair) => self.search(pair, searcher)?,
                Err(error) => (Answer::Invalid(error.to_string()), String::new()),
            };
            let mut line = line_of(index, answer);
            line.plan = plan;
            text.fetch_add(line.bytes(), Ordering::Relaxed);
            Ok(Some(line))
        });
        let mut lines = Vec::with_capacity(rows.len());
        for (index, result) in results.into_iter().enumerate() {
            lines.push(match result {
                Ok(Some(line)) => line,
                Ok(None) => break,
                Err(error) => line_of(index, Answer::Invalid(self.memory.restate(error).to_string())),
            });
        }
        lines
    }

    /// The answer, and its plan if that is wanted.
    fn search(&self, pair: &Pair, searcher: &mut Searcher) -> Result<(Answer, String), Error> {
        let (grid, query) = (&self.job.map.grid, self.job.query.clone().start(pair.start).goal(pair.goal));
        let route = searcher.route(grid, &query)?;
        let plan = if self.job.is_verbose { searcher.last_plan() } else { String::new() };
        let answer = match route {
            Some(route) => Answer::Found(route),
            None if self.args.explain => Answer::Missing(searching::explain(searcher, grid, &query)?),
            None => Answer::Missing(None),
        };
        Ok((answer, plan))
    }
}
