pub fn watch() {}
