//! The colours and names that a rule table gives its states. As in Golly, a line that cannot be
//! parsed is ignored.

use std::collections::BTreeMap;

use super::sections::Sections;

/// The most characters that are kept of a state's name.
const MAX_NAME: usize = 40;

#[derive(Default)]
pub(crate) struct Legend {
    pub colours: BTreeMap<u8, [u8; 3]>,
    pub names: BTreeMap<u8, String>,
}

impl Legend {
    pub(super) fn parse(sections: &Sections, states: usize) -> Self {
        let mut legend = Self::default();
        for (_, line) in &sections.colours {
            let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
            match words.map_while(|word| word.parse::<u8>().ok()).take(6).collect::<Vec<_>>()[..] {
                [state, red, green, blue] | [state, red, green, blue, _] => {
                    legend.colours.insert(state, [red, green, blue]);
                }
                // Six numbers are the two ends of a gradient over all the states except the empty
                // one.
                ref ends @ [_, _, _, _, _, _] => legend.colours.extend((1..states).map(|state| {
                    let (along, length) = (state - 1, (states - 2).max(1));
                    let channel = |channel: usize| {
                        let [from, to] = [ends[channel], ends[channel + 3]].map(usize::from);
                        ((from * (length - along) + to * along) / length) as u8
                    };
                    (state as u8, std::array::from_fn(channel))
                })),
                _ => {}
            }
        }
        legend.names.extend(sections.names.iter().filter_map(|(_, line)| {
            let (state, name) = line.split_once(char::is_whitespace)?;
            let name = name.trim().chars().filter(|c| !c.is_control()).take(MAX_NAME);
            Some((state.parse().ok()?, name.collect()))
        }));
        legend
    }
}
