# Runs a Perl program again and again; `script/replay.rs` and `replayed.rs` say how it is asked.
#
# The entry is compiled under a mask of the operations that only compute, read and print. It is
# compiled anew for each case if its code can remember anything, as a flip-flop does. Its streams
# are strings, and the variables of `main` are put back after each case.
package Replay;

use strict;
use warnings;
no warnings 'once';

use PerlIO::scalar ();
use ReplayGlobals  ();
use ReplaySource   ();

my ( $task, $name, @flags ) = splice @ARGV;
my $source = ReplaySource->new( $name, @flags );
open my $requests, '<&=', $task eq 'serve' ? 3 : 0 or die "requests: $!\n";
open my $stdout,   '>&',  1                        or die "stdout: $!\n";
open my $stderr,   '>&',  2                        or die "stderr: $!\n";

my ( $waiting, $printed, $complained, $sent_at ) = ( '', '', '', 0 );
my ( $input, $output, $errors, $status );

# Leaves this case to a fresh process, and runs nothing more of the entry's.
sub give_up {
    kill 'KILL', $$;
    CORE::exit 125;
}

sub refuse {
    my ($word) = @_;
    syswrite $stdout, "$word\n" if $task eq 'vet';
    CORE::exit 0;
}

sub send_replies {
    for ( [ $stderr, \$complained ], [ $stdout, \$printed ] ) {
        my ( $stream, $bytes ) = @{$_};
        substr ${$bytes}, 0, syswrite( $stream, ${$bytes} ) || give_up(), '' while length ${$bytes};
    }
    return;
}

sub receive {
    while ( length $waiting < 4 || length $waiting < 4 + unpack 'V', $waiting ) {
        send_replies();
        sysread $requests, $waiting, 1 << 16, length $waiting or give_up();
    }
    my $length = unpack 'V', substr $waiting, 0, 4, '';
    my @fields = split /\xff/, substr( $waiting, 0, $length, '' ), -1;
    pop @fields;
    return @fields;
}

sub open_streams {
    close STDIN;
    open STDIN, "<$source->{layer}", \$input or give_up();
    $output = $errors = '';
    seek $_, 0, 0 for *STDOUT, *STDERR;

    # `$.` and `eof` speak of the handle that was used last, until that is gone.
    no warnings qw(unopened void);
    tell do { local *GONE };
    undef $.;
    return;
}

# Takes the place of `exit`.
sub leave : prototype(;$) {
    no warnings;
    $status = int( $_[0] ) % 256;
    goto ENDED;
}

# Runs the case, and leaves its exit status in $status.
sub run {
    my $code = shift;
    no warnings;
    undef $status;
    ( $!, $@ ) = ( 0, '' );
    if ( !eval { &{$code}; 1 } ) {

        # `leave` cannot jump out of a `sort`.
        give_up() if defined $status;
        $status = $! + 0 || $? >> 8 & 255 || 255;
        $errors .= 'Uncaught error';
    }
  ENDED:

    # Only the end of its input makes `<>` start again.
    ( $/, @ARGV ) = undef;
    1 while defined readline ARGV;
    close ARGV;
    return;
}

refuse( $source->{objection} ) if $source->{objection};
*CORE::GLOBAL::exit = \&leave;
( $0, $/, $\ ) = ( $name, $source->{input_end}, $source->{output_end} );
close $_ for *STDIN, *STDOUT, *STDERR;
open STDIN,  '<',                 \$input  or give_up();
open STDOUT, ">$source->{layer}", \$output or give_up();
open STDERR, ">$source->{layer}", \$errors or give_up();

my $globals = ReplayGlobals->new;
ReplaySource::restrict();
@INC = sub { $task eq 'vet' ? refuse( 'use ' . $_[1] =~ s/\.pm\z//r =~ s{/}{::}gr ) : give_up() };
my $code = $source->compile // refuse( $@ =~ /^'(.*?)' trapped/ ? $1 : '' );
my $warnings = $errors // '';

my %subs    = ReplayGlobals::subs();
my %outside = %{ ReplaySource::operations($code) };
my %used    = ( %outside, map { %{ ReplaySource::operations($_) } } values %subs );
refuse('return') if $outside{return};
refuse($_) for $globals->new_package // ();

local $SIG{__DIE__} = sub { give_up() if index( $_[0], 'trapped by operation mask' ) >= 0 };
my $keeps_evals = $used{entereval} && $ReplaySource::KEEPS_EVALS;
$globals->hide( has_eval => $used{entereval}, has_libraries => $source->{has_libraries} );
$code = $source->compile // refuse('');
refuse( s/^([\0-\x1f])/'^' . ( $1 ^ '@' )/er =~ s/^(?=[!@^])/\$/r ) for $globals->telltales;
refuse('ok') if $task eq 'vet';

# A sub shares a variable of the file's only the first time that the file runs.
my $is_reusable = !$used{state} && !( %subs && grep { /^pad/ } keys %outside );
my $may_alias   = $used{rv2gv} || $used{entereval};
my $restore     = $globals->restorer( keeps_subs => $is_reusable, may_alias => $may_alias );

my $environment = join "\0", %ENV;
my ($marker)    = receive();
my $seed        = int rand 1 << 32;
$restore->() or give_up();

# A loop would be left by a stray `last` of the entry's, which should be an error.
NEXT_CASE:
( $input, @ARGV ) = receive();
open_streams();
$code = $source->compile // give_up() if !$is_reusable;
srand( $seed = ( $seed * 69_069 + 1 ) % ( 1 << 32 ) );
$^P = $keeps_evals if $keeps_evals;
run($code);
$^P = 0 if $keeps_evals;
give_up() if $keeps_evals && ReplaySource::has_evaluated_beyond();
give_up() if $environment ne join( "\0", %ENV ) || ReplaySource::has_end_blocks();
$restore->() or give_up();
$printed    .= "$output$marker\0\0\0\0";
$complained .= $warnings . $errors . pack( 'xC', $status // 0 ) . $marker;

# The judge times a case from the last reply that it saw, so none may wait for long.
if ( $sent_at != ( my $now = times ) ) { send_replies(); $sent_at = $now }
goto NEXT_CASE;
