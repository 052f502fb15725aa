//! The shells' completions and the man page, both made from the definition of the command line.

use std::io::{self, IsTerminal, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use grundy_core::{Error, Result};

use super::args::Arguments;
use super::output::Output;
use super::terminal;
use crate::{Engine, Format};

pub(super) const COMPLETIONS_HELP: &str = "\
To use it, add its line to the shell's start-up file:
  ~/.bashrc                   eval \"$(grundy completions bash)\"
  ~/.zshrc, after compinit    source <(grundy completions zsh)
  ~/.config/fish/config.fish  grundy completions fish | source
  PowerShell's $PROFILE       grundy completions powershell | Out-String | Invoke-Expression
  ~/.config/elvish/rc.elv     eval (grundy completions elvish | slurp)";

pub(super) const MAN_HELP: &str = "\
To install it, so that `man grundy` finds it:
  mkdir -p ~/.local/share/man/man1
  grundy man > ~/.local/share/man/man1/grundy.1";

pub(super) fn completions(engine: &Engine, shell: Option<Shell>, output: &Output) -> Result<u8> {
    let shell = shell.or_else(Shell::from_env).ok_or_else(|| {
        Error::bad_input("$SHELL names no shell that has completions")
            .with_help("name one: bash, zsh, fish, powershell or elvish")
    })?;
    // clap keeps its words for ever.
    let games: Vec<&str> =
        engine.games.catalogue.names().map(|it| &*it.to_owned().leak()).collect();
    let offer = |arg| with_offers(arg, shell, &games);
    let mut command = Arguments::command().mut_args(offer).mut_subcommands(|it| it.mut_args(offer));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "grundy", &mut script);
    give(&script, COMPLETIONS_HELP, output)
}

/// The parsers take many spellings, and so list none. These are the usual ones.
fn with_offers(arg: Arg, shell: Shell, games: &[&'static str]) -> Arg {
    let words = match arg.get_id().as_str() {
        // Where there are words, zsh offers no files, and a rule file is typed more often.
        "position" | "game" if shell == Shell::Zsh => return arg.value_hint(ValueHint::FilePath),
        "position" | "game" | "name" => games.to_vec(),
        "format" => Format::NAMES.map(|(_, name)| name).to_vec(),
        "first" => vec!["left", "right"],
        "only" => vec!["P", "N", "L", "R", "D", "NHat", "NCheck", "PHat", "PCheck"],
        _ => return arg,
    };
    arg.value_parser(PossibleValuesParser::new(words))
}

/// One page for all the commands, so that there is one file to install.
pub(super) fn man(output: &Output) -> Result<u8> {
    let command = Arguments::command().disable_help_subcommand(true);
    let (whole, mut page) =
        (Man::new(command.clone().subcommand_value_name("COMMAND")), Vec::new());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    writeln!(page, ".SH DESCRIPTION")?;
    page.extend(body(|out| whole.render_description_section(out))?);
    page.extend(body(|out| whole.render_extra_section(out))?);
    writeln!(page, ".SH COMMANDS")?;
    for job in command.get_subcommands() {
        page.extend(subsection(job)?);
    }
    whole.render_options_section(&mut page)?;
    give(&page, MAN_HELP, output)
}

fn subsection(job: &Command) -> io::Result<Vec<u8>> {
    let name = job.get_name();
    let man = Man::new(job.clone().bin_name(format!("grundy {name}")).disable_help_flag(true));
    let mut text = format!(".SS {name}\n").into_bytes();
    text.extend(body(|out| man.render_description_section(out))?);
    text.extend(body(|out| man.render_synopsis_section(out))?);
    text.extend(body(|out| man.render_options_section(out))?);
    if job.get_after_help().is_some() {
        text.extend(body(|out| man.render_extra_section(out))?);
    }
    Ok(text)
}

/// A section as a paragraph: without its heading, and the definitions that come before that.
fn body(render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Vec<u8>> {
    let mut section = Vec::new();
    render(&mut section)?;
    let section = String::from_utf8_lossy(&section);
    let lines = section.split_inclusive('\n').skip_while(|line| !line.starts_with(".SH")).skip(1);
    Ok([".PP\n"].into_iter().chain(lines).collect::<String>().into_bytes())
}

/// Whoever gets `text` on the screen is also told what to do with it.
fn give(text: &[u8], advice: &str, output: &Output) -> Result<u8> {
    if output.format != Format::Text {
        return Err(output.format.refusal(&[Format::Text]));
    }
    output.write(|out| Ok(out.write_all(text)?))?;
    if output.path.is_none() && io::stdout().is_terminal() {
        terminal::tell(&format!("\n{advice}"));
    }
    Ok(0)
}
