use ludens_gomoku_records::{NodeId, Stored, index};
use rusqlite::params_from_iter;
use rusqlite::types::Value;

use super::Scope;
use crate::{Entry, Error, GameId, Outcome, Page, Query};

/// A stored game above this size is too slow to open just for its picture.
const MAX_PICTURED_BYTES: i64 = 16 << 10;
/// Words of a name past this many are ignored.
const MAX_WORDS: usize = 8;

/// A query as SQL. What the user typed is only ever among the values.
struct Filter {
    /// From `FROM` to the end of the conditions.
    sql: String,
    values: Vec<Value>,
    /// The column of the games' numbers, in which the rows come sorted.
    id: &'static str,
    key: Option<u64>,
}

impl Filter {
    fn new(owner: i64, query: &Query) -> Self {
        let (mut conditions, mut values) = (String::new(), vec![Value::from(owner)]);
        let mut bind = |value: Value| {
            values.push(value);
            format!("?{}", values.len())
        };
        let player = query.player.to_lowercase();
        let words = player.split_whitespace().take(MAX_WORDS);
        let words: Vec<_> = words.map(|word| bind(word.to_owned().into())).collect();
        if !words.is_empty() {
            let [black, white] = ["black_folded", "white_folded"].map(|name| {
                let each = words.iter().map(|word| format!("instr({name}, {word})"));
                each.collect::<Vec<_>>().join(" AND ")
            });
            conditions += &format!(" AND ({black} OR {white})");
        }
        // Every day of a month or year sorts before its name with a tilde after it.
        if let Some(since) = &query.since {
            let start = bind(since.as_str().to_owned().into());
            conditions += &format!(" AND day > '' AND day || '~' > {start}");
        }
        if let Some(until) = &query.until {
            let end = bind(format!("{}~", until.as_str()).into());
            conditions += &format!(" AND day > '' AND day < {end}");
        }
        if let Some(outcome) = query.outcome {
            conditions += &format!(" AND outcome = {}", outcome as u8);
        }
        let (sql, id, key) = match &query.position {
            Some(position) if position.stone_count() > 0 => {
                let key = index::key(position);
                // CROSS keeps the planner from starting with the games.
                let join = if conditions.is_empty() { "" } else { "CROSS JOIN games ON id = game" };
                let found = format!("positions.owner = ?1 AND key = {}", bind((key as i64).into()));
                (format!("FROM positions {join} WHERE {found}{conditions}"), "game", Some(key))
            }
            empty => {
                let size = empty.as_ref().map(|empty| format!(" AND size = {}", empty.size()));
                let size = size.unwrap_or_default();
                (format!("FROM games WHERE owner = ?1{conditions}{size}"), "id", None)
            }
        };
        Self { sql, values, id, key }
    }

    fn ids(&self, scope: Scope) -> Result<Vec<GameId>, Error> {
        let Self { id, sql, .. } = self;
        let mut select = scope.connection.prepare(&format!("SELECT {id} {sql} ORDER BY {id}"))?;
        let rows = select.query_map(params_from_iter(&self.values), |row| row.get(0))?;
        Ok(rows.collect::<Result<_, _>>()?)
    }
}

impl Scope<'_> {
    pub fn ids(self, query: &Query) -> Result<Vec<GameId>, Error> {
        Filter::new(self.owner, query).ids(self)
    }

    pub fn search(self, query: &Query) -> Result<Page, Error> {
        // The total needs every match anyway, and one pass gives both it and the page.
        let filter = Filter::new(self.owner, query);
        let ids = filter.ids(self)?;
        let page = ids.iter().rev().skip(query.offset as usize).take(query.limit as usize);
        let entries = page.map(|&id| self.entry(id, filter.key)).collect::<Result<_, _>>()?;
        Ok(Page { total: ids.len(), entries })
    }

    fn entry(self, id: GameId, key: Option<u64>) -> Result<Entry, Error> {
        let mut select = self.connection.prepare_cached(
            "SELECT black, white, event, day, outcome, rule, size, moves, variation_moves,
                    iif(length(stored) <= ?, stored, NULL)
             FROM games JOIN records ON game = id WHERE id = ?",
        )?;
        let entry = select.query_one((MAX_PICTURED_BYTES, id), |row| {
            let outcome = Outcome::ALL.get(usize::from(row.get::<_, u8>(4)?));
            let stored =
                row.get::<_, Option<Vec<u8>>>(9)?.and_then(|bytes| Stored::open(&bytes).ok());
            let node =
                stored.as_ref().zip(key).and_then(|(game, key)| index::find(game.record(), key));
            let picture = |game: Stored| match node {
                Some(node) => game.record().position(node),
                None => game.position_after(usize::MAX),
            };
            Ok(Entry {
                id,
                black: row.get(0)?,
                white: row.get(1)?,
                event: row.get(2)?,
                date: row.get(3)?,
                result: outcome.copied().unwrap_or(Outcome::Unfinished),
                rule: row.get::<_, String>(5)?.parse().unwrap_or_default(),
                size: row.get(6)?,
                moves: row.get(7)?,
                variation_moves: row.get(8)?,
                node: node.map(NodeId::index),
                picture: stored.map(picture),
            })
        });
        Ok(entry?)
    }
}
