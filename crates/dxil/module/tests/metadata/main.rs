//! Metadata at both levels: what is emitted loads as it was, and what is malformed is named.

mod malformed;
mod random;
mod round_trip;
