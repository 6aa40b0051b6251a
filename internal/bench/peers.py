"""Answers key logs with Polars or DuckDB, on one thread, and times only the query.

Each line of standard input is a request in JSON, and gets a line in reply.
"""

import glob
import json
import os
import sys
import time
from dataclasses import dataclass

os.environ["POLARS_MAX_THREADS"] = "1"  # read once, on import

import duckdb
import polars as pl


@dataclass
class Request:
    peer: str
    path: str
    key: str
    time: str
    time_type: str
    where: str
    by: str
    release: str


# The winner's key and the number of pushes. With by, the sum of each group's longest push and the number of groups.
# With a pattern for a path, the same for files. With release, the longest hold and the number of holds.
Answer = tuple[str, int]


def files_with_polars(r: Request, schema: dict[str, pl.DataType]) -> Answer:
    log = pl.scan_csv(
        glob.glob(r.path), separator="\t", quote_char=None, encoding="utf8-lossy", infer_schema=False,
        schema_overrides=schema, include_file_paths="file",
    )
    gaps = pl.col(r.time).diff()
    files = log.group_by("file").agg(pl.col(r.key).get(gaps.arg_max()), gaps.max()).collect()
    return str(files[r.time].sum()), files.height


def with_polars(r: Request) -> Answer:
    time_type = {"BIGINT": pl.Int64(), "DOUBLE": pl.Float64(), "TIMESTAMP": pl.Datetime("us")}[r.time_type]
    column, _, value = r.where.partition("=")
    schema = {name: pl.String() for name in (r.key, column, r.by) if name} | {r.time: time_type}
    if "*" in r.path:
        return files_with_polars(r, schema)
    if r.path.endswith(".jsonl"):
        log = pl.scan_ndjson(r.path, schema=schema)
    elif "utf16" in r.path:
        log = pl.read_csv(r.path, schema_overrides=schema, encoding="utf-16").lazy()
    else:
        log = pl.scan_csv(r.path, schema_overrides=schema)
    if r.release:
        holds = log.with_columns(hold=pl.col(r.time).diff().over(r.key)).filter(pl.col(column) == r.release.partition("=")[2])
        longest, count = holds.select(pl.col("hold").max(), pl.len()).collect().row(0)
        return str(longest), count
    if column:
        log = log.filter(pl.col(column) == value)
    gaps = pl.col(r.time).diff()
    winner = pl.col(r.key).get(gaps.arg_max())
    if r.by:
        groups = log.group_by(r.by).agg(winner, gaps.max()).collect()
        return str(groups[r.time].sum()), groups.height
    key, count = log.select(winner, pl.len()).collect().row(0)
    return key, count


def with_duckdb(r: Request, database: duckdb.DuckDBPyConnection) -> Answer:
    column, _, value = r.where.partition("=")
    types = {name: "VARCHAR" for name in (r.key, column, r.by) if name} | {r.time: r.time_type}
    if r.path.endswith(".jsonl"):
        source = f"read_json('{r.path}', format='newline_delimited', columns={types})"
    else:
        encoding = "utf-16" if "utf16" in r.path else "utf-8"
        dialect = f"""delim=',', quote='"', escape='"', encoding='{encoding}', null_padding={"ragged" in r.path}"""
        source = f"read_csv('{r.path}', header=true, {dialect}, types={types})"
    if r.release:
        holds = f'SELECT *, "{r.time}" - lag("{r.time}") OVER (PARTITION BY "{r.key}" ORDER BY "{r.time}") AS hold FROM {source}'
        query = f"""SELECT max(hold), count(*) FROM ({holds}) WHERE "{column}" = '{r.release.partition("=")[2]}'"""
        longest, count = database.sql(query).fetchall()[0]
        return str(longest), count
    only = f"""WHERE "{column}" = '{value}'""" if column else ""
    window = f'PARTITION BY "{r.by}" ORDER BY "{r.time}"' if r.by else ""
    gaps = f'SELECT *, "{r.time}" - lag("{r.time}") OVER ({window}) AS gap FROM {source} {only}'
    if r.by:
        groups = database.sql(f'SELECT arg_max("{r.key}", gap), max(gap) FROM ({gaps}) GROUP BY "{r.by}"').fetchall()
        return str(sum(longest for _, longest in groups)), len(groups)
    key, count = database.sql(f'SELECT arg_max("{r.key}", gap), count(*) FROM ({gaps})').fetchall()[0]
    return key, count


def main() -> None:
    database = duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})
    database.execute("SET enable_progress_bar = false")
    for line in sys.stdin:
        request = Request(**json.loads(line))
        began = time.perf_counter_ns()
        winner, count = with_polars(request) if request.peer == "Polars" else with_duckdb(request, database)
        print(json.dumps({"winner": winner, "count": count, "nanoseconds": time.perf_counter_ns() - began}), flush=True)


if __name__ == "__main__":
    main()
