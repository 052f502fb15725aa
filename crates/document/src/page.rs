//! A document as a whole file, ready to print.

use super::{Document, latex};

/// The height of a line to write on, which the style and the preamble have too.
pub(super) const LINE_MM: usize = 8;

const STYLE: &str = "\
@page { margin: 16mm; }
body { font: 11pt/1.4 Georgia, serif; color: #111; max-width: 178mm; margin: 1em auto; padding: 0 .5em; }
h1 { font-size: 19pt; margin: 0 0 .4em; overflow-wrap: anywhere; }
h2, h3 { font-size: 13pt; margin: .8em 0 .2em; break-after: avoid; }
p { margin: .35em 0; }
section { break-inside: avoid; }
pre { border-left: 3px solid #999; padding-left: 1em; margin: .35em 0; font-size: 10pt; white-space: pre-wrap; }
figure { margin: .4em 0 0; padding: .4em; }
svg { display: block; margin: auto; max-width: 100%; max-height: 80mm; height: auto; zoom: .75; }
.page:has(.room) svg { max-height: 100mm; }
section:has(+ .room:empty) figure { border: 1px dashed #aaa; border-bottom: 0; }
.room:empty { border: 1px dashed #aaa; border-top: 0; }
.page:has(.room) { display: flex; flex-direction: column; }
.room { flex-shrink: 0; display: flex; flex-flow: column wrap; overflow: hidden; }
.room div { box-sizing: border-box; width: 100%; height: 7.98mm; }
.room div, .ruled { border-bottom: 1px solid #aaa; }
td, th { padding: 0 .5em; text-align: right; }
.definition { margin: .35em 2em; }
.definition td { text-align: left; }
@media print {
  body { margin: 0 auto; }
  .page + .page { break-before: page; }
  .page:has(.room) { min-height: 99vh; }
}";

const PREAMBLE: &str = r"\documentclass[11pt]{article}
\usepackage[margin=20mm]{geometry}
\usepackage{amsmath}
\usepackage{tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\newcommand{\ruledline}{\vbox to 8mm{\vss\hbox{\textcolor{gray}{\rule{\linewidth}{0.3pt}}}}}
% A picture, made smaller if it is too wide or too tall.
\newsavebox{\drawing}
\newcommand{\fitdrawing}{%
  \ifdim\wd\drawing>\linewidth\sbox{\drawing}{\resizebox{\linewidth}{!}{\usebox{\drawing}}}\fi
  \ifdim\ht\drawing>70mm\sbox{\drawing}{\resizebox{!}{70mm}{\usebox{\drawing}}}\fi
  \par\nopagebreak\bigskip\centerline{\usebox{\drawing}}}
\begin{document}
";

impl Document {
    /// One file, with nothing to fetch.
    pub fn to_html_page(&self, title: &str) -> String {
        let title = grundy_draw::escape::xml(title);
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>\n{STYLE}\n</style>\n\
             <main>\n<div class=\"page\">\n<h1>{title}</h1>\n{}</div>\n</main>\n</html>\n",
            self.to_html()
        )
    }

    /// It needs only TikZ, `amsmath` and `geometry`.
    pub fn to_latex_article(&self, title: &str) -> String {
        let (title, body) = (latex::escape(title), self.to_latex());
        format!("{PREAMBLE}\\section*{{{title}}}\n\n{body}\\end{{document}}\n")
    }
}
