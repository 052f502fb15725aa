//! A document as a whole file, ready to print.

use super::{Document, latex};

const STYLE: &str = "\
@page { margin: 18mm; }
body { font: 11.5pt/1.45 Georgia, serif; color: #111; max-width: 174mm; margin: 1em auto; padding: 0 .5em; }
h1 { font-size: 19pt; margin: 0 0 .4em; overflow-wrap: anywhere; }
h2, h3 { font-size: 13pt; margin: 1.1em 0 .2em; break-after: avoid; }
p { margin: .35em 0; }
section { break-inside: avoid; }
pre { border-left: 3px solid #999; padding-left: 1em; font-size: 10pt; white-space: pre-wrap; }
svg { display: block; margin: .5em auto; max-width: 100%; max-height: 105mm; height: auto; zoom: .8; }
.line { height: 8.5mm; }
.ruled { border-bottom: 1px solid #aaa; }
td, th { padding: 0 .5em; text-align: right; }";

const PREAMBLE: &str = r"\documentclass[11pt]{article}
\usepackage[margin=20mm]{geometry}
\usepackage{tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\newcommand{\ruledline}{\par\vspace{2mm}\textcolor{gray}{\rule{\linewidth}{0.3pt}}}
% A picture, made smaller if it is too wide or too tall.
\newsavebox{\drawing}
\newcommand{\fitdrawing}{%
  \ifdim\wd\drawing>\linewidth\sbox{\drawing}{\resizebox{\linewidth}{!}{\usebox{\drawing}}}\fi
  \ifdim\ht\drawing>100mm\sbox{\drawing}{\resizebox{!}{100mm}{\usebox{\drawing}}}\fi
  \par\nopagebreak\bigskip\centerline{\usebox{\drawing}}}
\begin{document}
";

impl Document {
    /// One page, with nothing to fetch.
    pub fn to_html_page(&self, title: &str) -> String {
        let title = grundy_draw::escape::xml(title);
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>\n{STYLE}\n</style>\n\
             <main>\n<h1>{title}</h1>\n{}</main>\n</html>\n",
            self.to_html()
        )
    }

    /// It needs only TikZ and `geometry`.
    pub fn to_latex_article(&self, title: &str) -> String {
        let (title, body) = (latex::escape(title), self.to_latex());
        format!("{PREAMBLE}\\section*{{{title}}}\n\n{body}\\end{{document}}\n")
    }
}
