//! `gridway matrix`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridway::{Error, Searcher};
use gridway_io::Id;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::Status;
use crate::args::JobArgs;
use crate::job::Job;
use crate::json::{self, Number};
use crate::searching::Searching;
use crate::table::{self, Dialect};
use crate::{files, output};

/// No more starts than this get a note of their own.
const MOST_NOTES: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Print the totals as JSON
    #[arg(long, conflicts_with = "output")]
    json: bool,
    /// Write the table to a .csv or .tsv file instead; - prints CSV
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    job: JobArgs,
}

type Row = Result<Vec<f64>, Error>;

struct Matrix {
    starts: Vec<Id>,
    goals: Vec<Id>,
    rows: Vec<Row>,
}

pub fn run(args: &Args) -> Result<Status> {
    let file = args.output.as_ref().filter(|&path| path != Path::new("-"));
    let dialect = match file {
        Some(path) => Dialect::of_file(&files::extension(path, &["csv", "tsv"])?),
        None if args.output.is_some() => Dialect::of_file("csv"),
        None => Dialect::PRINTED,
    };
    let job = args.job.load()?;
    job.check_outputs(file)?;
    if job.query.rules().waypoints {
        output::note("--waypoints has no effect on a matrix");
    }
    let matrix = Matrix::new(&job, Searching::new(&job, job.admit_listed_ends()?).answer(Searcher::matrix)?);
    if let Some(path) = file {
        files::draft(path, |out| matrix.write_table(dialect, out))?.keep()?;
    } else if args.json {
        output::print(|out| matrix.write_json(out))?;
    } else {
        output::print(|out| matrix.write_table(dialect, out))?;
    }
    matrix.note_errors();
    Ok(Status::Done)
}

impl Matrix {
    fn new(job: &Job, rows: Vec<Row>) -> Self {
        let starts: Vec<Id> = (0..rows.len()).map(|index| job.start_ids.get(index)).collect();
        let goals = match job.query.goals() {
            _ if job.query.exits() => vec![job.goal_id(0)],
            cells if cells.is_empty() => starts.clone(),
            cells => (0..job.goal_ids.count(cells)).map(|index| job.goal_id(index)).collect(),
        };
        Self { starts, goals, rows }
    }

    fn write_table(&self, dialect: Dialect, out: &mut dyn Write) -> io::Result<()> {
        let header = ["start_id".to_owned()].into_iter().chain(self.goals.iter().map(table::field_of));
        table::write_row(out, dialect.delimiter, header)?;
        for (start, row) in self.starts.iter().zip(&self.rows) {
            let total = |column| {
                row.as_ref().map_or(String::new(), |totals: &Vec<f64>| (dialect.number)(totals[column]))
            };
            let fields = [table::field_of(start)].into_iter().chain((0..self.goals.len()).map(total));
            table::write_row(out, dialect.delimiter, fields)?;
        }
        Ok(())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let [start_ids, goal_ids] = [&self.starts, &self.goals].map(|ids| ids.iter().map(json::id).collect());
        let totals = self.rows.iter().map(|row| row.as_deref().ok().map(Totals)).collect();
        let errors =
            self.errors().map(|(id, error)| Failure { start_id: json::id(id), error: error.to_string() });
        json::write_line(
            out,
            &Printed { format: json::FORMAT, start_ids, goal_ids, totals, errors: errors.collect() },
        )
    }

    fn errors(&self) -> impl Iterator<Item = (&Id, &Error)> {
        self.starts.iter().zip(&self.rows).filter_map(|(id, row)| Some((id, row.as_ref().err()?)))
    }

    fn note_errors(&self) {
        for (id, error) in self.errors().take(MOST_NOTES) {
            output::note(&format!("the row of start {id} is empty: {error}{}", output::hint(error)));
        }
        let count = self.errors().count();
        if count > MOST_NOTES {
            output::note(&format!("{count} rows are empty in all; --json says why for each"));
        }
    }
}

#[derive(Serialize)]
struct Printed<'a> {
    format: u8,
    start_ids: Vec<Value>,
    goal_ids: Vec<Value>,
    totals: Vec<Option<Totals<'a>>>,
    errors: Vec<Failure>,
}

#[derive(Serialize)]
struct Failure {
    start_id: Value,
    error: String,
}

/// Written one by one, so that the matrix is not copied.
struct Totals<'a>(&'a [f64]);

impl Serialize for Totals<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().copied().map(Number))
    }
}
