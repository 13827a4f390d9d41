//! Choosing what a full cache keeps.

/// Of entries given as the time of their last use and their size: the oldest time to keep, and the size of all from
/// then on. That leaves a quarter of `limit` free, so that the cache is not full again at once.
pub fn newest_within(entries: impl Iterator<Item = (u64, usize)>, limit: usize) -> (u64, usize) {
    let mut entries: Vec<_> = entries.collect();
    entries.sort_unstable();
    let mut kept = (u64::MAX, 0);
    for same_time in entries.chunk_by(|one, other| one.0 == other.0).rev() {
        let bytes = kept.1 + same_time.iter().map(|entry| entry.1).sum::<usize>();
        if bytes > limit - limit / 4 {
            break;
        }
        kept = (same_time[0].0, bytes);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::newest_within;

    #[test]
    fn entries_of_one_time_stay_or_go_together() {
        let entries = [(1, 1), (7, 30), (5, 20), (5, 20)];
        let kept = [0, 80, 94, 100].map(|limit| newest_within(entries.into_iter(), limit));
        assert_eq!(kept, [(u64::MAX, 0), (7, 30), (1, 71), (1, 71)]);
    }
}
