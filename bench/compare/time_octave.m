% As time_numpy.py, for Octave. Its arguments are the setup and the expression.
rand("seed", 1);
eval([argv(){1} ";"]);
evaluate = eval(["@() " argv(){2}]);
printf("%.17g\n", sum(abs(evaluate()(:))));
fflush(stdout);
while !isempty(count = fscanf(stdin, "%d", 1))
  tic;
  for i = 1:count
    result = evaluate();
  end
  printf("%.9f\n", toc);
  fflush(stdout);
end
