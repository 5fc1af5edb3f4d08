# An entry's source and switches, as code that can be called.
package ReplaySource;

# First in the file, so that the entry sees none of its pragmas and variables.
sub evaluate { return eval shift }

use strict;
use warnings;

use B      ();
use Opcode ();

# The operations that leave nothing behind but in variables.
my @ALLOWED = (
    qw(:base_core :base_mem :base_loop :base_orig :base_math),
    qw(entereval require sort time gmtime localtime crypt),
    qw(print say prtf readline rcatline getc read eof),
    map { "!$_" } qw(bless dbmclose dbmopen getpgrp getppid getpriority pipe_op reset select),
    qw(setpgrp setpriority sockpair sselect tie untie wantarray),
);
my $LIBRARIES = qr/feature|integer|utf8|List::Util/;

# Each of these runs code at another time than the rest, reaches into another package, or sees the driver.
my $BEYOND = qr/( \b (?: BEGIN | UNITCHECK | CHECK | INIT | END | AUTOLOAD | __DATA__ | __END__ | __SUB__
  | ENDED | NEXT_CASE | package | (?!List::Util\b) [A-Z]\w*::\w+ ) \b | \b main (?: :: | ' ) | (?<!\w) :: )/x;

# In code that `eval` runs, these see that it is not the first such code, or that packages are hidden.
my $BEYOND_IN_EVAL = qr/$BEYOND | __FILE__ | \b (?: use | no | require ) \b/x;

# Has perl keep the text of each `eval` in a variable of `main`.
our $KEEPS_EVALS = 0x1c00;

# Applies switches as perl does. Returns the first that is not known here.
sub take_switches {
    my ( $self, $switches ) = @_;
    for ($switches) {
        while (/\G\s*-?(?=\S)/gc) {
            if    (/\G([np])/gc)   { $self->{$1} = 1 }
            elsif (/\Ga/gc)        { $self->{split} //= q{' '} }
            elsif (/\GF(\S*)/gc)   { $self->{split} = pattern($1) }
            elsif (/\GM(\S+)/gc)   { $self->{modules} .= "use $1;" =~ s/=(.*);/ qw($1);/r =~ y/,/ /r }
            elsif (/\GCS?(?!\S)/gc) { $self->{layer} = ':utf8' }
            elsif (/\G(0[0-7]{0,3})(?!x)/gc) {
                $self->{input_end} = oct $1 > 255 ? undef : $1 ne '0' && !oct $1 ? '' : chr oct $1;
            }
            elsif (/\Gl(0?[0-7]{0,3})/gc) {
                my $usual = ( $self->{input_end} // 0 ) eq '' ? "\n\n" : $self->{input_end};
                $self->{output_end} = length $1 ? chr oct $1 : $usual;
                $self->{chomp}      = 'chomp;';
            }
            else { return /\G(.)/ && "-$1" }
        }
    }
    return;
}

sub pattern {
    my ($text) = @_;
    return $text =~ m{^([/'"]).*\1} ? $text : "q\0" . $text =~ s/\\/\\\\/gr . "\0";
}

# Its `objection` is the word, if any, that rules replay out.
sub new {
    my ( $class, $name, @flags ) = @_;
    my $self = bless { input_end => "\n", layer => '', modules => '', chomp => '' }, $class;
    open my $file, '<:raw', $name or die "$name: $!\n";
    my $source = do { local ( $/, $. ); readline($file) // '' };
    close $file or die "$name: $!\n";
    my ($line) = $source =~ /\A\s*#!.*?perl\S*(.*)/;
    ( $self->{objection} ) =
      ( $self->take_switches( join ' ', @flags, $line // () ), $source =~ $BEYOND );
    require( s{::}{/}r . '.pm' )
      for 'feature', "$self->{modules}$source" =~ /\buse\s+($LIBRARIES)\b/g;

    $self->{has_libraries} = "$self->{modules}$source" =~ /\b(?:use|no|require)\s*(?!v?\d)\w/;

    my ( $before, $after ) = ( '', ';' );
    if ( $self->{p} || $self->{n} || $self->{split} ) {
        $before = "LINE: while (defined(\$_ = readline ARGV)) {$self->{chomp}";
        $before .= "our \@F = split($self->{split});" if $self->{split};
        $after = $self->{p} ? ';}continue{print or die;}' : ';}';
    }

    # A last `;` may close a quote, so a line end comes between only after a comment.
    $after = "\n$after" if $source =~ /(?<![\$\\])#.*\z/;

    # Unlike a sub, an END block has `pop` and `shift` take from @ARGV.
    $self->{text} = "package main; END {$self->{modules}$before\n#line 1 $name\n$source$after\n}";
    return $self;
}

# From here on no code compiles that could leave a trace.
sub restrict {
    Opcode::opmask_add( Opcode::invert_opset( Opcode::opset(@ALLOWED) ) );
    return;
}

my $end_blocks;

# Returns nothing, with the reason in $@, if it does not compile.
sub compile {
    my ($self) = @_;
    evaluate( $self->{text} );
    return if $@;
    $end_blocks //= B::end_av->object_2svref;
    my $code = \$end_blocks->[0];
    undef @{$end_blocks};
    return $code;
}

sub has_end_blocks { return scalar @{$end_blocks} }

# Whether the code that `eval` has run since the last call rules replay out.
sub has_evaluated_beyond {
    my @texts = map { join '', grep { defined } @{ delete $main::{$_} } } grep { /^_<\(eval/ } keys %main::;
    return grep { $_ =~ $BEYOND_IN_EVAL } @texts;
}

# The names of the operations in some code, and `state` if any of them remembers an earlier run.
sub operations {
    my ($code) = @_;
    my ( %names, @left );
    my $root = B::svref_2object($code)->ROOT;
    @left = [ $root, 0 ] if $root && ${$root};
    while ( my ( $op, $is_conditional ) = @{ pop @left // [] } ) {
        $names{ $op->name } = 1;
        $names{state} = 1 if remembers( $op, $is_conditional );
        $is_conditional = B::class($op) eq 'LOGOP' || $is_conditional && $op->name ne 'lineseq';
        my $replacement = $op->name eq 'subst' && $op->pmreplroot;
        push @left, [ $replacement, 1 ] if $replacement && ${$replacement};
        next if !( $op->flags & B::OPf_KIDS );
        for ( my $kid = $op->first ; ${$kid} ; $kid = $kid->sibling ) {
            push @left, [ $kid, $is_conditional ];
        }
    }
    return \%names;
}

sub remembers {
    my ( $op, $is_conditional ) = @_;
    my $name = $op->name;

    # The code of an `anoncode` is not looked into, and a hash keeps its size, and so its order.
    return 1 if $name =~ /^(?:flip|once|anoncode|padhv|padcv|introcv)$/;
    return $op->private & B::OPpPAD_STATE || $is_conditional && $op->private & B::OPpLVAL_INTRO
      if $name =~ /^pad(?:sv|av|range)/;
    return 0 if B::class($op) ne 'PMOP';
    return 1 if $op->pmflags & ( B::PMf_ONCE | B::PMf_KEEP ) || ${ $op->code_list };

    # `//g` leaves a position in its string, which may be a constant.
    my $is_list =
      ( $op->flags & B::OPf_WANT ) == B::OPf_WANT_LIST && !( $op->pmflags & B::PMf_CONTINUE );
    return $name eq 'match' && $op->pmflags & B::PMf_GLOBAL && !$is_list;
}

1;
