//! What a caller can ask for, as errors name it.

use super::named::named_enum;

named_enum! {
    /// Named after the method that asks for it. The command line has a flag for each.
    pub(crate) enum Setting {
        Variant = "with_variant",
        Queen = "with_queen",
        Block = "with_blocked",
        Diagonals = "with_excluded",
        Engine = "engine",
        Encoding = "encoding",
        Backend = "backend",
        Command = "command",
        CustomEncoding = "custom_encoding",
        CustomSolver = "custom_solver",
        Clauses = "clauses",
        Formula = "formula",
        Blocking = "blocking",
        Trace = "trace",
        Split = "split",
        Lookahead = "lookahead",
        Symmetry = "symmetry",
        Seed = "seed",
        Threads = "threads",
        Unique = "unique",
        Sorted = "sorted",
        Shard = "shard",
        Checkpoint = "checkpoint",
        Estimate = "estimate",
        Precision = "precision",
        BySquare = "count_by_square",
        Sample = "sample",
        Format = "format",
        Limit = "limit",
        OneBased = "one-based",
        Complete = "complete",
        // Those of experiments, which only the command line has.
        Baseline = "baseline",
        Constraints = "constraints",
        Encoder = "encoder",
        Force = "force",
        Measure = "measure",
        MemoryLimit = "memory-limit",
        Only = "only",
        Out = "out",
        Resume = "resume",
        Seeds = "seeds",
        TimeLimit = "time-limit",
    }
}
