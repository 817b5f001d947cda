# Starts a standalone Spark cluster on 127.0.0.1, a master and two workers of one core each, until the calling script ends.
# It gives that script $work, a folder for results and logs, the workers' process ids, and the functions below.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

jar=$PWD/mcmc-spark/target/mcmc-spark.jar
if [[ ! -f $jar ]]; then
  echo "Error: build first, with 'mvn -Pspark package -DskipTests'." >&2
  exit 1
fi

version=$(sed -n 's,.*<spark.version>\(.*\)</spark.version>,\1,p' mcmc-spark/pom.xml)
export SPARK_HOME=$PWD/mcmc-spark/target/spark-$version SPARK_SCALA_VERSION=2.13
export SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1
[[ -d $SPARK_HOME ]] || mvn -B -q -f mcmc-spark/cluster/pom.xml -Dspark.version="$version" \
  -DoutputDirectory="$SPARK_HOME/jars" org.apache.maven.plugins:maven-dependency-plugin:3.9.0:copy-dependencies

work=$PWD/mcmc-spark/target/$(basename "$0")
rm -rf "$work" && mkdir -p "$work" && chmod 700 "$work"
export MCMC_HOME=$work/home

# Without a secret, any user of this machine could have the workers run code.
cat >"$work/spark.conf" <<END
spark.authenticate true
spark.authenticate.secret $(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
spark.master.rest.enabled false
spark.ui.enabled false
spark.ui.killEnabled false
spark.driver.host 127.0.0.1
spark.local.dir $work/local
spark.executor.memory 512m
spark.executor.extraJavaOptions -XX:+UseSerialGC
spark.scheduler.minRegisteredResourcesRatio 1
spark.cores.max 2
END

# Runs one of Spark's main classes in place of the calling subshell.
spark_class() {
  local opens=(--add-opens=java.base/{java.lang.invoke,java.nio,java.util,sun.nio.ch,sun.util.calendar}=ALL-UNNAMED)
  exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 --add-modules jdk.incubator.vector \
    "${opens[@]}" -cp "$SPARK_HOME/jars/*" "$@"
}

# The same for spark-submit.
spark_submit() {
  spark_class -Xmx1g org.apache.spark.deploy.SparkSubmit --properties-file "$work/spark.conf" "$@"
}

# Waits until a log has so many lines that match, and fails if the process that writes it ends first.
await() {
  local pid=$1 log=$2 count=$3 pattern=$4
  until [[ -f $log && $(grep -c "$pattern" "$log") -ge $count ]]; do
    kill -0 "$pid" 2>/dev/null || { echo "Error: no '$pattern' in $log." >&2 && exit 1; }
    sleep 0.2
  done
}

# Prints a table of so many groups, each with 200 rows of a logistic regression on 7 predictors.
logit_groups() {
  awk -v groups="$1" 'BEGIN {
    srand(1); print "group,y,x1,x2,x3,x4,x5,x6,x7"
    for (row = 0; row < 200 * groups; row++) {
      eta = 0; cells = ""
      for (j = 1; j <= 7; j++) { x = 2 * rand() - 1; eta += x * (j - 4) / 4; cells = cells "," x }
      print "g" row % groups "," (rand() < 1 / (1 + exp(-eta))) cells
    }
  }'
}

# A worker stops its executors when it is stopped.
trap 'kill $(jobs -p) 2>/dev/null; wait' EXIT
daemon=(--host 127.0.0.1 --port 0 --webui-port 0 --properties-file "$work/spark.conf")
spark_class -Xmx192m org.apache.spark.deploy.master.Master "${daemon[@]}" &>"$work/master.log" &
await $! "$work/master.log" 1 'elected leader'
master=$(grep -om1 'spark://127.0.0.1:[0-9]*' "$work/master.log")
workers=()
for n in 1 2; do
  spark_class -Xmx192m org.apache.spark.deploy.worker.Worker "${daemon[@]}" --cores 1 --memory 512m \
    --work-dir "$work/worker-$n" "$master" &>"$work/worker-$n.log" &
  workers+=($!)
done
for n in 1 2; do
  await "${workers[n - 1]}" "$work/worker-$n.log" 1 'Successfully registered'
done
