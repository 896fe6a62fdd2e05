/// The public methods that read and change a container's `Settings`, given the path to them.
macro_rules! settings_methods {
    ($($field:ident).+) => {
        /// The ticks in a second, as configured.
        #[must_use]
        pub fn tick_rate(&self) -> u32 {
            self.$($field).+.tick_rate
        }

        /// The settings that are in force, with every length in ticks.
        pub fn config(&self) -> Config {
            self.$($field).+.config()
        }

        /// Changes how far back time can go. The next record gives up what is then too old, and a
        /// longer past fills as the game goes on.
        ///
        /// # Errors
        ///
        /// If `length` is negative. Nothing is changed.
        pub fn set_length(&mut self, length: impl IntoSpan) -> Result<(), ConfigError> {
            self.$($field).+ = self.config().length(length).settings()?;
            Ok(())
        }

        /// Changes the [memory budget](Config::memory_budget), or with `None` lifts it. Nothing is
        /// given up until a record next stores something.
        pub fn set_memory_budget(&mut self, bytes: Option<usize>) {
            self.$($field).+.memory_budget = bytes;
        }
    };
}
pub(super) use settings_methods;
