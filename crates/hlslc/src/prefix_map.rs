//! `-fdebug-prefix-map`: keeps the folders of one machine out of debug information.

#[derive(Clone, Debug, Default)]
pub(crate) struct PrefixMap {
    /// Each old folder, with `/` inside and none at the end, and its new name.
    folders: Vec<(String, String)>,
}

impl PrefixMap {
    pub const FLAG: &str = "-fdebug-prefix-map=";

    pub fn add(&mut self, text: &str) -> Result<(), String> {
        let (old, new) = text.rsplit_once('=').ok_or_else(|| format!("{} needs OLD=NEW, not '{text}'", Self::FLAG))?;
        self.folders.push((old.replace('\\', "/").trim_end_matches('/').to_owned(), new.to_owned()));
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.folders.is_empty()
    }

    /// `path` with the longest old folder that it lies in replaced.
    pub fn apply(&self, path: &str) -> String {
        let slashed = path.replace('\\', "/");
        let matches = self.folders.iter().filter_map(|(old, new)| Some((new, slashed.strip_prefix(old)?)));
        let inside = matches.filter(|(_, rest)| rest.is_empty() || rest.starts_with('/'));
        match inside.min_by_key(|(_, rest)| rest.len()).filter(|_| !path.is_empty()) {
            Some((new, rest)) if new.is_empty() || new.ends_with('/') => [new, rest.trim_start_matches('/')].concat(),
            Some((new, rest)) => [new, rest].concat(),
            None => path.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_longest_whole_folder_is_replaced() {
        let mut map = super::PrefixMap::default();
        for pair in ["/game/build=out", "/game/=.", r"C:\sdk="] {
            map.add(pair).unwrap();
        }
        let mapped = ["/game/a.h", "/game/build/a.h", "/gamer/a.h", "C:/sdk/a.h", "/game"].map(|path| map.apply(path));
        assert_eq!(mapped, ["./a.h", "out/a.h", "/gamer/a.h", "a.h", "."]);
    }
}
