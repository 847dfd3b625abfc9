BEGIN TRANSACTION;
CREATE TABLE ims_cell (
	tally INTEGER NOT NULL, 
	first INTEGER NOT NULL, 
	second INTEGER NOT NULL, 
	count DOUBLE NOT NULL, 
	example1 INTEGER NOT NULL, 
	example2 INTEGER NOT NULL, 
	example3 INTEGER NOT NULL, 
	PRIMARY KEY (tally, first, second)
)
 WITHOUT ROWID

;
INSERT INTO "ims_cell" VALUES(1,0,0,1.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(1,0,1,1.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(1,0,3,1.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(1,1,0,1.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(1,1,1,1.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(1,2,2,1.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(1,2,3,1.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(2,0,0,3.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(2,0,1,2.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(2,0,2,1.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(2,1,0,2.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(2,1,1,2.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(2,2,0,1.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(2,2,2,2.0,-1,-1,-1);
INSERT INTO "ims_cell" VALUES(3,0,0,74.0,1,2,3);
INSERT INTO "ims_cell" VALUES(3,1,1,184.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,2,2,153.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,2,8,105.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,3,3,31.0,0,5,7);
INSERT INTO "ims_cell" VALUES(3,4,4,184.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,4,5,184.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,5,4,184.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,5,5,184.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,6,6,66.0,6,9,10);
INSERT INTO "ims_cell" VALUES(3,7,7,184.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,8,2,105.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,8,8,105.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,9,9,31.0,0,5,7);
INSERT INTO "ims_cell" VALUES(4,1,2,87.25,0,1,2);
INSERT INTO "ims_cell" VALUES(4,1,3,8.0,20,29,40);
INSERT INTO "ims_cell" VALUES(4,1,8,102.75,0,1,2);
INSERT INTO "ims_cell" VALUES(4,1,9,8.0,20,29,40);
INSERT INTO "ims_cell" VALUES(4,2,3,14.75,0,5,7);
INSERT INTO "ims_cell" VALUES(4,2,9,15.0,0,5,7);
INSERT INTO "ims_cell" VALUES(4,4,7,117.0,0,1,2);
INSERT INTO "ims_cell" VALUES(4,5,6,66.0,6,9,10);
INSERT INTO "ims_cell" VALUES(4,5,7,1.0,7,78,83);
INSERT INTO "ims_cell" VALUES(4,6,7,66.0,6,9,10);
INSERT INTO "ims_cell" VALUES(4,7,2,89.0,0,1,2);
INSERT INTO "ims_cell" VALUES(4,7,3,8.0,20,29,40);
INSERT INTO "ims_cell" VALUES(4,7,8,105.0,0,1,2);
INSERT INTO "ims_cell" VALUES(4,7,9,8.0,20,29,40);
INSERT INTO "ims_cell" VALUES(4,8,1,48.0,3,4,8);
INSERT INTO "ims_cell" VALUES(4,8,3,22.5,0,5,7);
INSERT INTO "ims_cell" VALUES(4,8,4,31.0,3,4,8);
INSERT INTO "ims_cell" VALUES(4,8,5,17.0,9,18,21);
INSERT INTO "ims_cell" VALUES(4,8,9,23.0,0,5,7);
INSERT INTO "ims_cell" VALUES(4,9,1,31.0,0,5,7);
INSERT INTO "ims_cell" VALUES(4,9,4,24.0,0,5,7);
INSERT INTO "ims_cell" VALUES(4,9,5,7.0,16,32,43);
INSERT INTO "ims_cell" VALUES(5,0,1,43.0,1,2,3);
INSERT INTO "ims_cell" VALUES(5,0,2,31.0,6,10,11);
INSERT INTO "ims_cell" VALUES(5,1,3,34.0,1,2,6);
INSERT INTO "ims_cell" VALUES(5,1,4,40.0,3,4,8);
INSERT INTO "ims_cell" VALUES(5,2,6,97.0,0,1,3);
INSERT INTO "ims_cell" VALUES(5,2,7,18.75,2,7,12);
INSERT INTO "ims_cell" VALUES(5,3,15,10.75,0,24,35);
INSERT INTO "ims_cell" VALUES(5,3,16,13.0,2,3,4);
INSERT INTO "ims_cell" VALUES(5,3,17,16.75,12,13,14);
INSERT INTO "ims_cell" VALUES(5,3,18,13.75,1,3,4);
INSERT INTO "ims_cell" VALUES(5,3,19,13.5,7,8,13);
INSERT INTO "ims_cell" VALUES(5,3,20,9.25,23,25,31);
INSERT INTO "ims_cell" VALUES(5,3,21,12.75,8,9,18);
INSERT INTO "ims_cell" VALUES(5,3,22,9.0,0,33,40);
INSERT INTO "ims_cell" VALUES(5,3,23,7.0,12,20,26);
INSERT INTO "ims_cell" VALUES(5,3,24,5.0,5,37,60);
INSERT INTO "ims_cell" VALUES(5,3,25,3.0,7,29,78);
INSERT INTO "ims_cell" VALUES(5,3,26,2.0,51,99,-1);
INSERT INTO "ims_cell" VALUES(5,4,8,48.0,6,10,11);
INSERT INTO "ims_cell" VALUES(5,4,9,18.0,9,21,26);
INSERT INTO "ims_cell" VALUES(5,5,10,17.0,6,16,27);
INSERT INTO "ims_cell" VALUES(5,5,11,17.0,15,18,23);
INSERT INTO "ims_cell" VALUES(5,5,12,13.0,9,10,28);
INSERT INTO "ims_cell" VALUES(5,5,13,10.0,11,30,33);
INSERT INTO "ims_cell" VALUES(5,5,14,9.0,21,25,32);
INSERT INTO "ims_cell" VALUES(5,6,15,11.0,11,23,27);
INSERT INTO "ims_cell" VALUES(5,6,16,9.0,9,10,26);
INSERT INTO "ims_cell" VALUES(5,6,17,12.0,15,18,41);
INSERT INTO "ims_cell" VALUES(5,6,18,6.0,6,36,45);
INSERT INTO "ims_cell" VALUES(5,6,19,9.0,30,38,51);
INSERT INTO "ims_cell" VALUES(5,6,20,3.0,28,52,54);
INSERT INTO "ims_cell" VALUES(5,6,21,5.0,29,54,55);
INSERT INTO "ims_cell" VALUES(5,6,22,3.0,25,32,67);
INSERT INTO "ims_cell" VALUES(5,6,23,1.0,96,-1,-1);
INSERT INTO "ims_cell" VALUES(5,6,24,3.0,16,71,92);
INSERT INTO "ims_cell" VALUES(5,6,25,2.0,47,83,-1);
INSERT INTO "ims_cell" VALUES(5,6,26,2.0,21,43,-1);
INSERT INTO "ims_cell" VALUES(5,7,28,10.75,0,11,22);
INSERT INTO "ims_cell" VALUES(5,7,29,11.5,1,12,24);
INSERT INTO "ims_cell" VALUES(5,7,30,10.25,6,7,17);
INSERT INTO "ims_cell" VALUES(5,7,31,9.0,2,5,10);
INSERT INTO "ims_cell" VALUES(5,8,32,14.0,3,8,14);
INSERT INTO "ims_cell" VALUES(5,8,33,10.75,13,35,39);
INSERT INTO "ims_cell" VALUES(5,8,34,10.0,4,15,20);
INSERT INTO "ims_cell" VALUES(5,8,35,12.75,9,21,25);
INSERT INTO "ims_cell" VALUES(5,9,1,30.5,3,4,8);
INSERT INTO "ims_cell" VALUES(5,9,2,17.0,9,18,21);
INSERT INTO "ims_cell" VALUES(5,10,36,11.75,0,12,20);
INSERT INTO "ims_cell" VALUES(5,10,37,8.0,7,16,29);
INSERT INTO "ims_cell" VALUES(5,10,38,6.75,37,40,51);
INSERT INTO "ims_cell" VALUES(5,10,39,4.0,5,33,43);
INSERT INTO "ims_cell" VALUES(5,11,1,23.75,0,5,7);
INSERT INTO "ims_cell" VALUES(5,11,2,6.75,16,32,43);
INSERT INTO "ims_cell" VALUES(7,0,0,105.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,1,1,184.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,2,2,184.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,2,7,105.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,3,3,31.0,0,5,7);
INSERT INTO "ims_cell" VALUES(7,4,4,184.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,5,5,66.0,6,9,10);
INSERT INTO "ims_cell" VALUES(7,6,6,184.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,7,2,105.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,7,7,105.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,8,8,31.0,0,5,7);
INSERT INTO "ims_cell" VALUES(8,1,2,136.0,0,1,2);
INSERT INTO "ims_cell" VALUES(8,1,3,8.0,20,29,40);
INSERT INTO "ims_cell" VALUES(8,1,7,105.0,0,1,2);
INSERT INTO "ims_cell" VALUES(8,1,8,8.0,20,29,40);
INSERT INTO "ims_cell" VALUES(8,2,3,31.0,0,5,7);
INSERT INTO "ims_cell" VALUES(8,2,8,31.0,0,5,7);
INSERT INTO "ims_cell" VALUES(8,4,5,66.0,6,9,10);
INSERT INTO "ims_cell" VALUES(8,4,6,118.0,0,1,2);
INSERT INTO "ims_cell" VALUES(8,5,6,66.0,6,9,10);
INSERT INTO "ims_cell" VALUES(8,6,2,136.0,0,1,2);
INSERT INTO "ims_cell" VALUES(8,6,3,8.0,20,29,40);
INSERT INTO "ims_cell" VALUES(8,6,7,105.0,0,1,2);
INSERT INTO "ims_cell" VALUES(8,6,8,8.0,20,29,40);
INSERT INTO "ims_cell" VALUES(8,7,1,48.0,3,4,8);
INSERT INTO "ims_cell" VALUES(8,7,3,23.0,0,5,7);
INSERT INTO "ims_cell" VALUES(8,7,4,48.0,3,4,8);
INSERT INTO "ims_cell" VALUES(8,7,8,23.0,0,5,7);
INSERT INTO "ims_cell" VALUES(8,8,1,31.0,0,5,7);
INSERT INTO "ims_cell" VALUES(8,8,4,31.0,0,5,7);
INSERT INTO "ims_cell" VALUES(9,0,1,63.0,0,1,2);
INSERT INTO "ims_cell" VALUES(9,0,2,42.0,6,10,11);
INSERT INTO "ims_cell" VALUES(9,1,3,34.0,1,2,6);
INSERT INTO "ims_cell" VALUES(9,1,4,40.0,3,4,8);
INSERT INTO "ims_cell" VALUES(9,1,38,31.0,0,5,7);
INSERT INTO "ims_cell" VALUES(9,2,6,98.0,0,1,3);
INSERT INTO "ims_cell" VALUES(9,2,7,20.0,2,7,12);
INSERT INTO "ims_cell" VALUES(9,3,13,11.0,0,24,35);
INSERT INTO "ims_cell" VALUES(9,3,14,13.0,2,3,4);
INSERT INTO "ims_cell" VALUES(9,3,15,17.0,12,13,14);
INSERT INTO "ims_cell" VALUES(9,3,16,14.0,1,3,4);
INSERT INTO "ims_cell" VALUES(9,3,17,14.0,7,8,13);
INSERT INTO "ims_cell" VALUES(9,3,18,10.0,23,25,31);
INSERT INTO "ims_cell" VALUES(9,3,19,13.0,8,9,18);
INSERT INTO "ims_cell" VALUES(9,3,20,9.0,0,33,40);
INSERT INTO "ims_cell" VALUES(9,3,21,7.0,12,20,26);
INSERT INTO "ims_cell" VALUES(9,3,22,5.0,5,37,60);
INSERT INTO "ims_cell" VALUES(9,3,23,3.0,7,29,78);
INSERT INTO "ims_cell" VALUES(9,3,24,2.0,51,99,-1);
INSERT INTO "ims_cell" VALUES(9,4,6,48.0,6,10,11);
INSERT INTO "ims_cell" VALUES(9,4,7,18.0,9,21,26);
INSERT INTO "ims_cell" VALUES(9,5,8,17.0,6,16,27);
INSERT INTO "ims_cell" VALUES(9,5,9,17.0,15,18,23);
INSERT INTO "ims_cell" VALUES(9,5,10,13.0,9,10,28);
INSERT INTO "ims_cell" VALUES(9,5,11,10.0,11,30,33);
INSERT INTO "ims_cell" VALUES(9,5,12,9.0,21,25,32);
INSERT INTO "ims_cell" VALUES(9,6,13,11.0,11,23,27);
INSERT INTO "ims_cell" VALUES(9,6,14,9.0,9,10,26);
INSERT INTO "ims_cell" VALUES(9,6,15,12.0,15,18,41);
INSERT INTO "ims_cell" VALUES(9,6,16,6.0,6,36,45);
INSERT INTO "ims_cell" VALUES(9,6,17,9.0,30,38,51);
INSERT INTO "ims_cell" VALUES(9,6,18,3.0,28,52,54);
INSERT INTO "ims_cell" VALUES(9,6,19,5.0,29,54,55);
INSERT INTO "ims_cell" VALUES(9,6,20,3.0,25,32,67);
INSERT INTO "ims_cell" VALUES(9,6,21,1.0,96,-1,-1);
INSERT INTO "ims_cell" VALUES(9,6,22,3.0,16,71,92);
INSERT INTO "ims_cell" VALUES(9,6,23,2.0,47,83,-1);
INSERT INTO "ims_cell" VALUES(9,6,24,2.0,21,43,-1);
INSERT INTO "ims_cell" VALUES(9,7,26,15.0,0,11,22);
INSERT INTO "ims_cell" VALUES(9,7,27,15.0,1,12,24);
INSERT INTO "ims_cell" VALUES(9,7,28,14.0,6,7,16);
INSERT INTO "ims_cell" VALUES(9,7,29,13.0,2,5,10);
INSERT INTO "ims_cell" VALUES(9,8,30,14.0,3,8,14);
INSERT INTO "ims_cell" VALUES(9,8,31,11.0,13,35,39);
INSERT INTO "ims_cell" VALUES(9,8,32,10.0,4,15,20);
INSERT INTO "ims_cell" VALUES(9,8,33,13.0,9,21,25);
INSERT INTO "ims_cell" VALUES(9,9,1,31.0,3,4,8);
INSERT INTO "ims_cell" VALUES(9,9,2,17.0,9,18,21);
INSERT INTO "ims_cell" VALUES(9,10,34,12.0,0,12,20);
INSERT INTO "ims_cell" VALUES(9,10,35,8.0,7,16,29);
INSERT INTO "ims_cell" VALUES(9,10,36,7.0,37,40,51);
INSERT INTO "ims_cell" VALUES(9,10,37,4.0,5,33,43);
INSERT INTO "ims_cell" VALUES(9,11,1,24.0,0,5,7);
INSERT INTO "ims_cell" VALUES(9,11,2,7.0,16,32,43);
INSERT INTO "ims_cell" VALUES(9,12,3,23.0,0,5,7);
INSERT INTO "ims_cell" VALUES(9,12,4,8.0,20,29,40);
INSERT INTO "ims_cell" VALUES(9,13,5,31.0,0,5,7);
CREATE TABLE ims_change (
	id INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	operation TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	kept BOOLEAN NOT NULL, 
	gain DOUBLE, 
	reason TEXT NOT NULL, 
	clump TEXT NOT NULL, 
	example TEXT, 
	examples TEXT NOT NULL, 
	requests TEXT NOT NULL, 
	batch INTEGER, 
	source TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(step) REFERENCES ims_step (id)
);
INSERT INTO "ims_change" VALUES(1,3,'identification','merge article det','merge article into det: they cover the same strings',1,4.54284431344171935052e+01,'it shortens the description','["det", "article"]','The cat waits .','["The cat waits .", "A mouse runs .", "The owl sleeps in the barn ."]','[{"request": "MergeClasses", "members": [5, 6], "shares": [118.19343674522267, 67.77631396855956]}]',1,'coincidence');
INSERT INTO "ims_change" VALUES(2,3,'generation','add vp -> vp pp','add the rule vp -> vp pp',1,984.030081489992,'it shortens the description','["vp", "verb", "prep", "⌢", "np", "pp", "det", "prep"]','A fox waits in the field .','["A fox waits in the field .", "The owl sleeps in the barn .", "A crow runs on the roof ."]','[{"request": "AddRule", "left": 3, "right": [3, 4], "probability": 0.25625}]',2,'clumps');
INSERT INTO "ims_change" VALUES(3,4,'specialization','split verb at vp -> [verb]','split verb_sleeps from verb at vp -> [verb], where verb -> "sleeps" is favoured',1,4.76834468957085846332e+01,'it shortens the description','["vp -> [verb]"]','The cat waits .','["The cat waits .", "A mouse runs .", "The fox sits ."]','[{"request": "SplitClass", "target": 9, "name": "verb_sleeps", "places": [{"Place": [4, 0]}], "weights": [[29, 0.0, 0.261753], [30, 0.0, 0.261753], [31, 0.0, 0.246094], [32, 0.0, 0.230399], [33, 0.287087, 0.0], [34, 0.231418, 0.0], [35, 0.212734, 0.0], [36, 0.268762, 0.0]], "numeral": 11}]',1,'a single place');
CREATE TABLE ims_class (
	version INTEGER NOT NULL, 
	numeral INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	origins TEXT, 
	label TEXT, 
	inline BOOLEAN NOT NULL, 
	learned BOOLEAN NOT NULL, 
	found TEXT, 
	PRIMARY KEY (version, numeral)
)
 WITHOUT ROWID

;
INSERT INTO "ims_class" VALUES(1,1,0,'start',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(1,2,1,'np',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(1,3,2,'vp',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(1,4,3,'pp',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(1,5,4,'det',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(1,6,5,'article',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(1,7,6,'adj',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(1,8,7,'noun',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(1,9,8,'verb',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(1,10,9,'prep',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,1,0,'start',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,2,1,'np',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,3,2,'vp',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,4,3,'pp',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,5,4,'det','["det", "article"]',NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,7,5,'adj',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,8,6,'noun',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,9,7,'verb',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,10,8,'prep',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,1,0,'start',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,2,1,'np',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,3,2,'vp',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,4,3,'pp',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,5,4,'det','["det", "article"]',NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,7,5,'adj',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,8,6,'noun',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,9,7,'verb',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,10,8,'prep',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,11,9,'verb_sleeps','["verb"]',NULL,0,1,NULL);
CREATE TABLE ims_clump (
	step INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	relation TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	name TEXT, 
	size INTEGER NOT NULL, 
	members TEXT NOT NULL, 
	PRIMARY KEY (step, number)
);
INSERT INTO "ims_clump" VALUES(3,1,'distribution','tag',NULL,1,'the');
INSERT INTO "ims_clump" VALUES(3,2,'distribution','tag',NULL,1,'a');
INSERT INTO "ims_clump" VALUES(3,3,'distribution','tag',NULL,1,'mouse');
INSERT INTO "ims_clump" VALUES(3,4,'distribution','tag',NULL,1,'cat');
INSERT INTO "ims_clump" VALUES(3,5,'distribution','tag',NULL,1,'crow');
INSERT INTO "ims_clump" VALUES(3,6,'distribution','tag',NULL,1,'fox');
INSERT INTO "ims_clump" VALUES(3,7,'distribution','tag',NULL,1,'moth');
INSERT INTO "ims_clump" VALUES(3,8,'distribution','tag',NULL,1,'farmer');
INSERT INTO "ims_clump" VALUES(3,9,'distribution','tag',NULL,1,'owl');
INSERT INTO "ims_clump" VALUES(3,10,'distribution','tag',NULL,1,'gate');
INSERT INTO "ims_clump" VALUES(3,11,'distribution','tag',NULL,1,'barn');
INSERT INTO "ims_clump" VALUES(3,12,'distribution','tag',NULL,1,'roof');
INSERT INTO "ims_clump" VALUES(3,13,'distribution','tag',NULL,1,'field');
INSERT INTO "ims_clump" VALUES(3,14,'distribution','tag',NULL,1,'hedge');
INSERT INTO "ims_clump" VALUES(3,15,'distribution','tag',NULL,1,'young');
INSERT INTO "ims_clump" VALUES(3,16,'distribution','tag',NULL,1,'grey');
INSERT INTO "ims_clump" VALUES(3,17,'distribution','tag',NULL,1,'small');
INSERT INTO "ims_clump" VALUES(3,18,'distribution','tag',NULL,1,'dark');
INSERT INTO "ims_clump" VALUES(3,19,'distribution','tag',NULL,1,'old');
INSERT INTO "ims_clump" VALUES(3,20,'distribution','tag',NULL,1,'finds');
INSERT INTO "ims_clump" VALUES(3,21,'distribution','tag',NULL,1,'sees');
INSERT INTO "ims_clump" VALUES(3,22,'distribution','tag',NULL,1,'chases');
INSERT INTO "ims_clump" VALUES(3,23,'distribution','tag',NULL,1,'hears');
INSERT INTO "ims_clump" VALUES(3,24,'distribution','tag',NULL,1,'near');
INSERT INTO "ims_clump" VALUES(3,25,'distribution','tag',NULL,1,'on');
INSERT INTO "ims_clump" VALUES(3,26,'distribution','tag',NULL,1,'behind');
INSERT INTO "ims_clump" VALUES(3,27,'distribution','tag',NULL,1,'in');
INSERT INTO "ims_clump" VALUES(3,28,'distribution','tag',NULL,1,'sleeps');
INSERT INTO "ims_clump" VALUES(3,29,'distribution','tag',NULL,1,'runs');
INSERT INTO "ims_clump" VALUES(3,30,'distribution','tag',NULL,1,'waits');
INSERT INTO "ims_clump" VALUES(3,31,'distribution','tag',NULL,1,'sits');
INSERT INTO "ims_clump" VALUES(3,32,'distribution','tag',NULL,1,'.');
INSERT INTO "ims_clump" VALUES(3,33,'coincidence','gr',NULL,2,'vp, verb');
INSERT INTO "ims_clump" VALUES(3,34,'coincidence','gr',NULL,2,'det, article');
INSERT INTO "ims_clump" VALUES(3,35,'coincidence','component',NULL,2,'vp, verb');
INSERT INTO "ims_clump" VALUES(3,36,'coincidence','component',NULL,2,'det, article');
INSERT INTO "ims_clump" VALUES(3,37,'concatenation','domain',NULL,2,'det, adj');
INSERT INTO "ims_clump" VALUES(3,38,'concatenation','counterdomain',NULL,1,'noun');
INSERT INTO "ims_clump" VALUES(3,39,'concatenation','domain',NULL,3,'vp, verb, prep');
INSERT INTO "ims_clump" VALUES(3,40,'concatenation','counterdomain',NULL,4,'np, pp, det, prep');
INSERT INTO "ims_clump" VALUES(3,41,'concatenation','domain',NULL,2,'np, noun');
INSERT INTO "ims_clump" VALUES(3,42,'concatenation','counterdomain',NULL,2,'vp, verb');
INSERT INTO "ims_clump" VALUES(3,43,'concatenation','domain',NULL,2,'det, adj');
INSERT INTO "ims_clump" VALUES(3,44,'concatenation','counterdomain',NULL,1,'noun');
INSERT INTO "ims_clump" VALUES(3,45,'concatenation','domain',NULL,3,'vp, verb, prep');
INSERT INTO "ims_clump" VALUES(3,46,'concatenation','counterdomain',NULL,4,'np, pp, det, prep');
INSERT INTO "ims_clump" VALUES(3,47,'concatenation','domain',NULL,2,'np, noun');
INSERT INTO "ims_clump" VALUES(3,48,'concatenation','counterdomain',NULL,2,'vp, verb');
INSERT INTO "ims_clump" VALUES(3,49,'coincidence','k',NULL,2,'vp, verb');
INSERT INTO "ims_clump" VALUES(3,50,'coincidence','k',NULL,2,'det, article');
INSERT INTO "ims_clump" VALUES(4,1,'distribution','tag',NULL,1,'the');
INSERT INTO "ims_clump" VALUES(4,2,'distribution','tag',NULL,1,'a');
INSERT INTO "ims_clump" VALUES(4,3,'distribution','tag',NULL,1,'small');
INSERT INTO "ims_clump" VALUES(4,4,'distribution','tag',NULL,1,'grey');
INSERT INTO "ims_clump" VALUES(4,5,'distribution','tag',NULL,1,'young');
INSERT INTO "ims_clump" VALUES(4,6,'distribution','tag',NULL,1,'dark');
INSERT INTO "ims_clump" VALUES(4,7,'distribution','tag',NULL,1,'old');
INSERT INTO "ims_clump" VALUES(4,8,'distribution','tag',NULL,1,'gate');
INSERT INTO "ims_clump" VALUES(4,9,'distribution','tag',NULL,1,'barn');
INSERT INTO "ims_clump" VALUES(4,10,'distribution','tag',NULL,1,'roof');
INSERT INTO "ims_clump" VALUES(4,11,'distribution','tag',NULL,1,'field');
INSERT INTO "ims_clump" VALUES(4,12,'distribution','tag',NULL,1,'hedge');
INSERT INTO "ims_clump" VALUES(4,13,'distribution','tag',NULL,1,'fox');
INSERT INTO "ims_clump" VALUES(4,14,'distribution','tag',NULL,1,'crow');
INSERT INTO "ims_clump" VALUES(4,15,'distribution','tag',NULL,1,'farmer');
INSERT INTO "ims_clump" VALUES(4,16,'distribution','tag',NULL,1,'owl');
INSERT INTO "ims_clump" VALUES(4,17,'distribution','tag',NULL,1,'cat');
INSERT INTO "ims_clump" VALUES(4,18,'distribution','tag',NULL,1,'mouse');
INSERT INTO "ims_clump" VALUES(4,19,'distribution','tag',NULL,1,'moth');
INSERT INTO "ims_clump" VALUES(4,20,'distribution','tag',NULL,1,'finds');
INSERT INTO "ims_clump" VALUES(4,21,'distribution','tag',NULL,1,'sees');
INSERT INTO "ims_clump" VALUES(4,22,'distribution','tag',NULL,1,'chases');
INSERT INTO "ims_clump" VALUES(4,23,'distribution','tag',NULL,1,'hears');
INSERT INTO "ims_clump" VALUES(4,24,'distribution','tag',NULL,1,'behind');
INSERT INTO "ims_clump" VALUES(4,25,'distribution','tag',NULL,1,'near');
INSERT INTO "ims_clump" VALUES(4,26,'distribution','tag',NULL,1,'on');
INSERT INTO "ims_clump" VALUES(4,27,'distribution','tag',NULL,1,'in');
INSERT INTO "ims_clump" VALUES(4,28,'distribution','tag',NULL,1,'sits');
INSERT INTO "ims_clump" VALUES(4,29,'distribution','tag',NULL,1,'runs');
INSERT INTO "ims_clump" VALUES(4,30,'distribution','tag',NULL,1,'waits');
INSERT INTO "ims_clump" VALUES(4,31,'distribution','tag',NULL,1,'sleeps');
INSERT INTO "ims_clump" VALUES(4,32,'distribution','tag',NULL,1,'.');
INSERT INTO "ims_clump" VALUES(4,33,'concatenation','domain',NULL,2,'det, adj');
INSERT INTO "ims_clump" VALUES(4,34,'concatenation','counterdomain',NULL,2,'adj, noun');
INSERT INTO "ims_clump" VALUES(4,35,'concatenation','domain',NULL,3,'vp, verb, prep');
INSERT INTO "ims_clump" VALUES(4,36,'concatenation','counterdomain',NULL,4,'np, pp, det, prep');
INSERT INTO "ims_clump" VALUES(4,37,'concatenation','domain',NULL,2,'np, noun');
INSERT INTO "ims_clump" VALUES(4,38,'concatenation','counterdomain',NULL,2,'vp, verb');
CREATE TABLE ims_connection (
	step INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	relation TEXT NOT NULL, 
	first TEXT NOT NULL, 
	second TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	PRIMARY KEY (step, position)
)
 WITHOUT ROWID

;
INSERT INTO "ims_connection" VALUES(3,0,'places','verb','prep',0.57735);
INSERT INTO "ims_connection" VALUES(3,1,'places','vp','pp',0.258199);
INSERT INTO "ims_connection" VALUES(3,2,'places','det','adj',0.223607);
INSERT INTO "ims_connection" VALUES(3,3,'places','adj','noun',0.223607);
INSERT INTO "ims_connection" VALUES(3,4,'places','verb','prep',0.57735);
INSERT INTO "ims_connection" VALUES(3,5,'places','det','adj',0.223607);
INSERT INTO "ims_connection" VALUES(3,6,'places','adj','noun',0.223607);
INSERT INTO "ims_connection" VALUES(3,7,'places','vp','verb',0.150756);
INSERT INTO "ims_connection" VALUES(3,8,'places','np','pp',0.129099);
INSERT INTO "ims_connection" VALUES(3,9,'places','vp','pp',0.123091);
INSERT INTO "ims_connection" VALUES(3,10,'coincidence','det','article',2.0);
INSERT INTO "ims_connection" VALUES(3,11,'coincidence','vp','verb',1.68627450980392157298e+00);
INSERT INTO "ims_connection" VALUES(4,0,'places','verb','prep',0.57735);
INSERT INTO "ims_connection" VALUES(4,1,'places','det','adj',0.223607);
INSERT INTO "ims_connection" VALUES(4,2,'places','adj','noun',0.223607);
INSERT INTO "ims_connection" VALUES(4,3,'places','vp','verb',0.150756);
INSERT INTO "ims_connection" VALUES(4,4,'places','np','pp',0.129099);
INSERT INTO "ims_connection" VALUES(4,5,'places','vp','pp',0.123091);
INSERT INTO "ims_connection" VALUES(4,6,'coincidence','vp','verb',1.57065217391304345895e+00);
CREATE TABLE ims_content (
	digest TEXT NOT NULL, 
	bytes BLOB NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "ims_content" VALUES('12b0e9d8a812ed4de0dcfe785fe28ce0a1dce03112439b352032e34563508d32',X'2F2F20412066697273742074727920617420746865206E6F7465732066726F6D20746865206261726E2E0A73746172743A206E7020767020222E220A0A6E703A20646574206E6F756E0A20207C2061727469636C652061646A206E6F756E0A76703A20766572620A20207C2076657262206E700A70703A2070726570206E700A0A6465743A202274686522207C202261220A61727469636C653A202274686522207C202261220A61646A3A20226F6C6422207C2022796F756E6722207C2022736D616C6C22207C20226772657922207C20226461726B220A6E6F756E3A20226F776C22207C20226D6F75736522207C2022666F7822207C202263617422207C202263726F7722207C20226D6F746822207C20226661726D6572220A20207C20226261726E22207C20226669656C6422207C20226761746522207C2022726F6F6622207C2022686564676522207C2022626164676572220A766572623A2022736C6565707322207C2022776169747322207C20227369747322207C202272756E73220A20207C20227365657322207C2022686561727322207C202263686173657322207C202266696E6473220A707265703A2022696E22207C20226F6E22207C20226E65617222207C2022626568696E64220A');
INSERT INTO "ims_content" VALUES('00f20ca32a24e6378142a3ab5c261555617ce197915d1bd5955df6744d90f88f',X'2F2F20412066697273742074727920617420746865206E6F7465732066726F6D20746865206261726E2E0A73746172743A206E7020767020222E220A0A6E703A20646574206E6F756E2020202020202F2F205B302E3633333333335D0A20207C206465742061646A206E6F756E20202F2F205B302E3336363636375D0A76703A20766572625F736C6565707320202F2F205B302E3432353032365D0A20207C2076657262206E702020202020202F2F205B302E3336333832325D0A20207C20767020707020202020202020202F2F205B302E3231313135335D0A70703A2070726570206E700A0A2F2F2040636C61737320646574206F726967696E733D5B22646574222C202261727469636C65225D0A6465743A20227468652220202F2F205B302E3737363932335D0A202020207C202261222020202F2F205B302E3232333037375D0A61646A3A20226F6C642220202020202F2F205B302E3234383430385D0A202020207C2022796F756E672220202F2F205B302E3234383430385D0A202020207C2022736D616C6C2220202F2F205B302E3139373435325D0A202020207C202267726579222020202F2F205B302E3135393233365D0A202020207C20226461726B222020202F2F205B302E3134363439375D0A6E6F756E3A20226F776C222020202F2F205B302E3131363035365D0A20207C20226D6F757365222020202F2F205B302E3131363035365D0A20207C2022666F782220202020202F2F205B302E3135303936395D0A20207C20226361742220202020202F2F205B302E3130363038315D0A20207C202263726F7722202020202F2F205B302E3132313034345D0A20207C20226D6F746822202020202F2F205B302E303731313638325D0A20207C20226661726D65722220202F2F205B302E303936313035395D0A20207C20226261726E22202020202F2F205B302E303636313830375D0A20207C20226669656C64222020202F2F205B302E303436323330365D0A20207C20226761746522202020202F2F205B302E303436323330365D0A20207C2022726F6F6622202020202F2F205B302E3033313236385D0A20207C20226865646765222020202F2F205B302E303236323830355D0A20207C20226261646765722220202F2F205B302E30303633333033335D0A766572623A2022736565732220202F2F205B302E3238373038375D0A20207C20226865617273222020202F2F205B302E3233313431385D0A20207C20226368617365732220202F2F205B302E3231323733345D0A20207C202266696E6473222020202F2F205B302E3236383736325D0A0A2F2F2040636C61737320766572625F736C65657073206F726967696E733D5B2276657262225D206C6561726E65640A766572625F736C656570733A2022736C656570732220202F2F205B302E3236313735335D0A202020207C2022776169747322202020202020202020202F2F205B302E3236313735335D0A202020207C2022736974732220202020202020202020202F2F205B302E3234363039345D0A202020207C202272756E732220202020202020202020202F2F205B302E3233303339395D0A0A707265703A2022696E222020202020202F2F205B302E3334383833375D0A202020207C20226F6E222020202020202F2F205B302E3235353831345D0A202020207C20226E65617222202020202F2F205B302E3233323535385D0A202020207C2022626568696E642220202F2F205B302E3136323739315D0A');
CREATE TABLE ims_descent (
	version INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	event TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	other INTEGER, 
	PRIMARY KEY (version, position)
)
 WITHOUT ROWID

;
INSERT INTO "ims_descent" VALUES(2,0,'class','merged',6,5);
INSERT INTO "ims_descent" VALUES(2,1,'rule','changed',3,3);
INSERT INTO "ims_descent" VALUES(2,2,'rule','merged',9,7);
INSERT INTO "ims_descent" VALUES(2,3,'rule','merged',10,8);
INSERT INTO "ims_descent" VALUES(2,4,'rule','added',41,NULL);
INSERT INTO "ims_descent" VALUES(3,0,'class','split',11,9);
INSERT INTO "ims_descent" VALUES(3,1,'rule','changed',4,4);
INSERT INTO "ims_descent" VALUES(3,2,'rule','deleted',29,NULL);
INSERT INTO "ims_descent" VALUES(3,3,'rule','deleted',30,NULL);
INSERT INTO "ims_descent" VALUES(3,4,'rule','deleted',31,NULL);
INSERT INTO "ims_descent" VALUES(3,5,'rule','deleted',32,NULL);
INSERT INTO "ims_descent" VALUES(3,6,'rule','split',42,29);
INSERT INTO "ims_descent" VALUES(3,7,'rule','split',43,30);
INSERT INTO "ims_descent" VALUES(3,8,'rule','split',44,31);
INSERT INTO "ims_descent" VALUES(3,9,'rule','split',45,32);
CREATE TABLE ims_entropy (
	step INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	class TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	PRIMARY KEY (step, position)
)
 WITHOUT ROWID

;
INSERT INTO "ims_entropy" VALUES(3,0,'np',0.998364249);
INSERT INTO "ims_entropy" VALUES(3,1,'noun',0.996705242);
INSERT INTO "ims_entropy" VALUES(3,2,'verb',0.5);
INSERT INTO "ims_entropy" VALUES(4,0,'np',0.99868754);
INSERT INTO "ims_entropy" VALUES(4,1,'vp',0.97449895);
INSERT INTO "ims_entropy" VALUES(4,2,'det',0.998931037);
INSERT INTO "ims_entropy" VALUES(4,3,'noun',0.996618818);
INSERT INTO "ims_entropy" VALUES(4,4,'verb',0.5);
CREATE TABLE ims_example (
	step INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (step, position)
);
INSERT INTO "ims_example" VALUES(3,0,'The owl sleeps in the barn .');
INSERT INTO "ims_example" VALUES(3,1,'The cat waits .');
INSERT INTO "ims_example" VALUES(3,2,'A mouse runs .');
INSERT INTO "ims_example" VALUES(3,3,'The mouse sees the cat .');
INSERT INTO "ims_example" VALUES(3,4,'The cat chases the mouse .');
INSERT INTO "ims_example" VALUES(3,5,'The mouse runs behind the gate .');
INSERT INTO "ims_example" VALUES(3,6,'The old cat sits .');
INSERT INTO "ims_example" VALUES(3,7,'A crow sits on the roof .');
INSERT INTO "ims_example" VALUES(3,8,'The crow sees the farmer .');
INSERT INTO "ims_example" VALUES(3,9,'The farmer finds a small mouse .');
INSERT INTO "ims_example" VALUES(3,10,'The small mouse runs .');
INSERT INTO "ims_example" VALUES(3,11,'The grey owl sleeps .');
INSERT INTO "ims_example" VALUES(3,12,'A fox waits in the field .');
INSERT INTO "ims_example" VALUES(3,13,'The fox hears a crow .');
INSERT INTO "ims_example" VALUES(3,14,'The crow sees the fox .');
INSERT INTO "ims_example" VALUES(3,15,'The young fox chases the crow .');
INSERT INTO "ims_example" VALUES(3,16,'The crow sits on the old gate .');
INSERT INTO "ims_example" VALUES(3,17,'The fox sits .');
INSERT INTO "ims_example" VALUES(3,18,'The farmer sees the young fox .');
INSERT INTO "ims_example" VALUES(3,20,'The farmer chases the fox in the field .');
INSERT INTO "ims_example" VALUES(3,21,'The fox finds a dark hedge .');
INSERT INTO "ims_example" VALUES(3,22,'The farmer sleeps .');
INSERT INTO "ims_example" VALUES(3,23,'The young owl sees the moth .');
INSERT INTO "ims_example" VALUES(3,24,'The owl waits .');
INSERT INTO "ims_example" VALUES(3,25,'The moth finds the dark barn .');
INSERT INTO "ims_example" VALUES(3,26,'A young mouse runs in the field .');
INSERT INTO "ims_example" VALUES(3,27,'The old owl sits .');
INSERT INTO "ims_example" VALUES(3,28,'A small moth sleeps .');
INSERT INTO "ims_example" VALUES(3,29,'The old farmer finds the cat on the roof .');
INSERT INTO "ims_example" VALUES(3,30,'A grey crow waits .');
INSERT INTO "ims_example" VALUES(3,31,'The crow finds a moth .');
INSERT INTO "ims_example" VALUES(3,32,'The cat sleeps in the dark barn .');
INSERT INTO "ims_example" VALUES(3,33,'A grey mouse waits behind the barn .');
INSERT INTO "ims_example" VALUES(3,35,'The owl hears the grey mouse .');
INSERT INTO "ims_example" VALUES(3,36,'The young cat runs .');
INSERT INTO "ims_example" VALUES(3,37,'The farmer sits near the gate .');
INSERT INTO "ims_example" VALUES(3,38,'A young crow sits .');
INSERT INTO "ims_example" VALUES(3,39,'The farmer hears the owl .');
INSERT INTO "ims_example" VALUES(3,40,'A fox sees the owl near the barn .');
INSERT INTO "ims_example" VALUES(3,41,'The old fox waits .');
INSERT INTO "ims_example" VALUES(3,43,'The fox runs behind the dark hedge .');
INSERT INTO "ims_example" VALUES(3,45,'The small cat runs .');
INSERT INTO "ims_example" VALUES(3,47,'The cat sits on the old roof .');
INSERT INTO "ims_example" VALUES(3,51,'The small crow chases the moth near the hedge .');
INSERT INTO "ims_example" VALUES(3,52,'A grey moth sits on the barn .');
INSERT INTO "ims_example" VALUES(3,54,'The young farmer sees a dark moth .');
INSERT INTO "ims_example" VALUES(3,55,'The young farmer runs .');
INSERT INTO "ims_example" VALUES(3,60,'The old crow waits on the gate .');
INSERT INTO "ims_example" VALUES(3,67,'The mouse runs near the old barn .');
INSERT INTO "ims_example" VALUES(3,71,'The farmer finds the old gate .');
INSERT INTO "ims_example" VALUES(3,78,'A crow runs on the roof .');
INSERT INTO "ims_example" VALUES(3,83,'A moth sleeps on the dark roof .');
INSERT INTO "ims_example" VALUES(3,92,'The mouse finds a small gate .');
INSERT INTO "ims_example" VALUES(3,96,'The farmer hears a fox in the dark field .');
INSERT INTO "ims_example" VALUES(3,99,'A small fox sits near the hedge .');
INSERT INTO "ims_example" VALUES(4,0,'The owl sleeps in the barn .');
INSERT INTO "ims_example" VALUES(4,1,'The cat waits .');
INSERT INTO "ims_example" VALUES(4,2,'A mouse runs .');
INSERT INTO "ims_example" VALUES(4,3,'The mouse sees the cat .');
INSERT INTO "ims_example" VALUES(4,4,'The cat chases the mouse .');
INSERT INTO "ims_example" VALUES(4,5,'The mouse runs behind the gate .');
INSERT INTO "ims_example" VALUES(4,6,'The old cat sits .');
INSERT INTO "ims_example" VALUES(4,7,'A crow sits on the roof .');
INSERT INTO "ims_example" VALUES(4,8,'The crow sees the farmer .');
INSERT INTO "ims_example" VALUES(4,9,'The farmer finds a small mouse .');
INSERT INTO "ims_example" VALUES(4,10,'The small mouse runs .');
INSERT INTO "ims_example" VALUES(4,11,'The grey owl sleeps .');
INSERT INTO "ims_example" VALUES(4,12,'A fox waits in the field .');
INSERT INTO "ims_example" VALUES(4,13,'The fox hears a crow .');
INSERT INTO "ims_example" VALUES(4,14,'The crow sees the fox .');
INSERT INTO "ims_example" VALUES(4,15,'The young fox chases the crow .');
INSERT INTO "ims_example" VALUES(4,16,'The crow sits on the old gate .');
INSERT INTO "ims_example" VALUES(4,18,'The farmer sees the young fox .');
INSERT INTO "ims_example" VALUES(4,20,'The farmer chases the fox in the field .');
INSERT INTO "ims_example" VALUES(4,21,'The fox finds a dark hedge .');
INSERT INTO "ims_example" VALUES(4,22,'The farmer sleeps .');
INSERT INTO "ims_example" VALUES(4,23,'The young owl sees the moth .');
INSERT INTO "ims_example" VALUES(4,24,'The owl waits .');
INSERT INTO "ims_example" VALUES(4,25,'The moth finds the dark barn .');
INSERT INTO "ims_example" VALUES(4,26,'A young mouse runs in the field .');
INSERT INTO "ims_example" VALUES(4,27,'The old owl sits .');
INSERT INTO "ims_example" VALUES(4,28,'A small moth sleeps .');
INSERT INTO "ims_example" VALUES(4,29,'The old farmer finds the cat on the roof .');
INSERT INTO "ims_example" VALUES(4,30,'A grey crow waits .');
INSERT INTO "ims_example" VALUES(4,31,'The crow finds a moth .');
INSERT INTO "ims_example" VALUES(4,32,'The cat sleeps in the dark barn .');
INSERT INTO "ims_example" VALUES(4,33,'A grey mouse waits behind the barn .');
INSERT INTO "ims_example" VALUES(4,35,'The owl hears the grey mouse .');
INSERT INTO "ims_example" VALUES(4,36,'The young cat runs .');
INSERT INTO "ims_example" VALUES(4,37,'The farmer sits near the gate .');
INSERT INTO "ims_example" VALUES(4,38,'A young crow sits .');
INSERT INTO "ims_example" VALUES(4,39,'The farmer hears the owl .');
INSERT INTO "ims_example" VALUES(4,40,'A fox sees the owl near the barn .');
INSERT INTO "ims_example" VALUES(4,41,'The old fox waits .');
INSERT INTO "ims_example" VALUES(4,43,'The fox runs behind the dark hedge .');
INSERT INTO "ims_example" VALUES(4,45,'The small cat runs .');
INSERT INTO "ims_example" VALUES(4,47,'The cat sits on the old roof .');
INSERT INTO "ims_example" VALUES(4,51,'The small crow chases the moth near the hedge .');
INSERT INTO "ims_example" VALUES(4,52,'A grey moth sits on the barn .');
INSERT INTO "ims_example" VALUES(4,54,'The young farmer sees a dark moth .');
INSERT INTO "ims_example" VALUES(4,55,'The young farmer runs .');
INSERT INTO "ims_example" VALUES(4,60,'The old crow waits on the gate .');
INSERT INTO "ims_example" VALUES(4,67,'The mouse runs near the old barn .');
INSERT INTO "ims_example" VALUES(4,71,'The farmer finds the old gate .');
INSERT INTO "ims_example" VALUES(4,78,'A crow runs on the roof .');
INSERT INTO "ims_example" VALUES(4,83,'A moth sleeps on the dark roof .');
INSERT INTO "ims_example" VALUES(4,92,'The mouse finds a small gate .');
INSERT INTO "ims_example" VALUES(4,96,'The farmer hears a fox in the dark field .');
INSERT INTO "ims_example" VALUES(4,99,'A small fox sits near the hedge .');
CREATE TABLE ims_figure (
	step INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	value DOUBLE, 
	PRIMARY KEY (step, name), 
	FOREIGN KEY(step) REFERENCES ims_step (id)
)
 WITHOUT ROWID

;
INSERT INTO "ims_figure" VALUES(1,'classes',1,3.0);
INSERT INTO "ims_figure" VALUES(1,'density',6,1.0);
INSERT INTO "ims_figure" VALUES(1,'density_off_diagonal',7,6.66666666666666629659e-01);
INSERT INTO "ims_figure" VALUES(1,'dropped',2,0.0);
INSERT INTO "ims_figure" VALUES(1,'entries',4,9.0);
INSERT INTO "ims_figure" VALUES(1,'entries_off_diagonal',5,6.0);
INSERT INTO "ims_figure" VALUES(1,'gr_clumps',10,0.0);
INSERT INTO "ims_figure" VALUES(1,'in_no_clump',14,3.0);
INSERT INTO "ims_figure" VALUES(1,'k_clumps',11,0.0);
INSERT INTO "ims_figure" VALUES(1,'kept',3,3.0);
INSERT INTO "ims_figure" VALUES(1,'largest_k_clump',13,0.0);
INSERT INTO "ims_figure" VALUES(1,'maximum',8,2.5);
INSERT INTO "ims_figure" VALUES(1,'maximum_off_diagonal',9,1.66666666666666651863e+00);
INSERT INTO "ims_figure" VALUES(1,'single_k_clumps',12,0.0);
INSERT INTO "ims_figure" VALUES(1,'strings',0,4.0);
INSERT INTO "ims_figure" VALUES(2,'bits_per_word',2,7.10631039581979706554e+00);
INSERT INTO "ims_figure" VALUES(2,'classes',9,10.0);
INSERT INTO "ims_figure" VALUES(2,'coverage',0,0.0);
INSERT INTO "ims_figure" VALUES(2,'coverage_without_guesses',1,0.0);
INSERT INTO "ims_figure" VALUES(2,'entropy',7,0.994768885);
INSERT INTO "ims_figure" VALUES(2,'grammar_bits',8,451.267129);
INSERT INTO "ims_figure" VALUES(2,'held_out_bits',22,2.9846503662443149096e+02);
INSERT INTO "ims_figure" VALUES(2,'held_out_parsed',19,0.0);
INSERT INTO "ims_figure" VALUES(2,'held_out_parsed_without_guesses',20,0.0);
INSERT INTO "ims_figure" VALUES(2,'held_out_sentences',17,5.0);
INSERT INTO "ims_figure" VALUES(2,'held_out_skipped',21,0.0);
INSERT INTO "ims_figure" VALUES(2,'held_out_words',18,42.0);
INSERT INTO "ims_figure" VALUES(2,'rules',10,40.0);
INSERT INTO "ims_figure" VALUES(2,'shuffled_coverage',6,0.0);
INSERT INTO "ims_figure" VALUES(2,'training_bits',16,3.02777770123309710468e+03);
INSERT INTO "ims_figure" VALUES(2,'training_bits_per_word',5,4.48559659441940272728e+00);
INSERT INTO "ims_figure" VALUES(2,'training_coverage',3,7.047619047619048116e-01);
INSERT INTO "ims_figure" VALUES(2,'training_coverage_without_guesses',4,7.047619047619048116e-01);
INSERT INTO "ims_figure" VALUES(2,'training_parsed',13,74.0);
INSERT INTO "ims_figure" VALUES(2,'training_parsed_without_guesses',14,74.0);
INSERT INTO "ims_figure" VALUES(2,'training_sentences',11,105.0);
INSERT INTO "ims_figure" VALUES(2,'training_skipped',15,0.0);
INSERT INTO "ims_figure" VALUES(2,'training_words',12,675.0);
INSERT INTO "ims_figure" VALUES(3,'bits_per_word',2,2.98458300066418935614e+00);
INSERT INTO "ims_figure" VALUES(3,'classes',9,9.0);
INSERT INTO "ims_figure" VALUES(3,'coverage',0,1.0);
INSERT INTO "ims_figure" VALUES(3,'coverage_without_guesses',1,1.0);
INSERT INTO "ims_figure" VALUES(3,'entropy',7,0.994768885);
INSERT INTO "ims_figure" VALUES(3,'grammar_bits',8,453.491941);
INSERT INTO "ims_figure" VALUES(3,'held_out_bits',22,1.25352486027895949406e+02);
INSERT INTO "ims_figure" VALUES(3,'held_out_parsed',19,5.0);
INSERT INTO "ims_figure" VALUES(3,'held_out_parsed_without_guesses',20,5.0);
INSERT INTO "ims_figure" VALUES(3,'held_out_sentences',17,5.0);
INSERT INTO "ims_figure" VALUES(3,'held_out_skipped',21,0.0);
INSERT INTO "ims_figure" VALUES(3,'held_out_words',18,42.0);
INSERT INTO "ims_figure" VALUES(3,'rules',10,39.0);
INSERT INTO "ims_figure" VALUES(3,'shuffled_coverage',6,0.0);
INSERT INTO "ims_figure" VALUES(3,'training_bits',16,1.88510833432849631199e+03);
INSERT INTO "ims_figure" VALUES(3,'training_bits_per_word',5,2.79275308789406873088e+00);
INSERT INTO "ims_figure" VALUES(3,'training_coverage',3,1.0);
INSERT INTO "ims_figure" VALUES(3,'training_coverage_without_guesses',4,1.0);
INSERT INTO "ims_figure" VALUES(3,'training_parsed',13,105.0);
INSERT INTO "ims_figure" VALUES(3,'training_parsed_without_guesses',14,105.0);
INSERT INTO "ims_figure" VALUES(3,'training_sentences',11,105.0);
INSERT INTO "ims_figure" VALUES(3,'training_skipped',15,0.0);
INSERT INTO "ims_figure" VALUES(3,'training_words',12,675.0);
INSERT INTO "ims_figure" VALUES(4,'bits_per_word',2,2.86775715037369316462e+00);
INSERT INTO "ims_figure" VALUES(4,'classes',9,10.0);
INSERT INTO "ims_figure" VALUES(4,'coverage',0,1.0);
INSERT INTO "ims_figure" VALUES(4,'coverage_without_guesses',1,1.0);
INSERT INTO "ims_figure" VALUES(4,'entropy',7,0.0);
INSERT INTO "ims_figure" VALUES(4,'grammar_bits',8,510.260458);
INSERT INTO "ims_figure" VALUES(4,'held_out_bits',22,1.20445800315695109364e+02);
INSERT INTO "ims_figure" VALUES(4,'held_out_parsed',19,5.0);
INSERT INTO "ims_figure" VALUES(4,'held_out_parsed_without_guesses',20,5.0);
INSERT INTO "ims_figure" VALUES(4,'held_out_sentences',17,5.0);
INSERT INTO "ims_figure" VALUES(4,'held_out_skipped',21,0.0);
INSERT INTO "ims_figure" VALUES(4,'held_out_words',18,42.0);
INSERT INTO "ims_figure" VALUES(4,'rules',10,39.0);
INSERT INTO "ims_figure" VALUES(4,'shuffled_coverage',6,0.0);
INSERT INTO "ims_figure" VALUES(4,'training_bits',16,1.78065637043278798042e+03);
INSERT INTO "ims_figure" VALUES(4,'training_bits_per_word',5,2.63800943767820461616e+00);
INSERT INTO "ims_figure" VALUES(4,'training_coverage',3,1.0);
INSERT INTO "ims_figure" VALUES(4,'training_coverage_without_guesses',4,1.0);
INSERT INTO "ims_figure" VALUES(4,'training_parsed',13,105.0);
INSERT INTO "ims_figure" VALUES(4,'training_parsed_without_guesses',14,105.0);
INSERT INTO "ims_figure" VALUES(4,'training_sentences',11,105.0);
INSERT INTO "ims_figure" VALUES(4,'training_skipped',15,0.0);
INSERT INTO "ims_figure" VALUES(4,'training_words',12,675.0);
CREATE TABLE ims_file (
	version INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	name TEXT NOT NULL, 
	format TEXT NOT NULL, 
	PRIMARY KEY (version, digest), 
	FOREIGN KEY(version) REFERENCES ims_version (id), 
	FOREIGN KEY(digest) REFERENCES ims_content (digest)
)
 WITHOUT ROWID

;
INSERT INTO "ims_file" VALUES(1,'12b0e9d8a812ed4de0dcfe785fe28ce0a1dce03112439b352032e34563508d32','rough.lark','lark');
INSERT INTO "ims_file" VALUES(3,'00f20ca32a24e6378142a3ab5c261555617ce197915d1bd5955df6744d90f88f','text.lark','lark');
CREATE TABLE ims_guide (
	run INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	text_id INTEGER NOT NULL, 
	PRIMARY KEY (run, kind)
)
 WITHOUT ROWID

;
CREATE TABLE ims_heading (
	tally INTEGER NOT NULL, 
	side INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	rule INTEGER, 
	place INTEGER, 
	class TEXT, 
	PRIMARY KEY (tally, side, position)
)
 WITHOUT ROWID

;
INSERT INTO "ims_heading" VALUES(1,0,0,'hunts',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,0,1,'flies',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,0,2,'hides',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,1,0,'owl',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,1,1,'hawk',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,1,2,'mouse',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,1,3,'vole',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(2,0,0,'hunts',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(2,0,1,'flies',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(2,0,2,'hides',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(2,1,0,'hunts',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(2,1,1,'flies',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(2,1,2,'hides',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,0,0,'start',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,0,1,'np',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,0,2,'vp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,0,3,'pp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,0,4,'det',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,0,5,'article',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,0,6,'adj',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,0,7,'noun',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,0,8,'verb',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,0,9,'prep',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,0,'start',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,1,'np',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,2,'vp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,3,'pp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,4,'det',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,5,'article',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,6,'adj',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,7,'noun',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,8,'verb',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,9,'prep',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,0,1,'np',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,0,2,'vp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,0,4,'det',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,0,5,'article',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,0,6,'adj',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,0,7,'noun',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,0,8,'verb',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,0,9,'prep',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,1,1,'np',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,1,2,'vp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,1,3,'pp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,1,4,'det',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,1,5,'article',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,1,6,'adj',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,1,7,'noun',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,1,8,'verb',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(4,1,9,'prep',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,0,0,'start -> [np] vp "."',1,1,'np');
INSERT INTO "ims_heading" VALUES(5,0,1,'start -> np [vp] "."',1,2,'vp');
INSERT INTO "ims_heading" VALUES(5,0,2,'np -> [det] noun',2,1,'det');
INSERT INTO "ims_heading" VALUES(5,0,3,'np -> det [noun]',2,2,'noun');
INSERT INTO "ims_heading" VALUES(5,0,4,'np -> [article] adj noun',3,1,'article');
INSERT INTO "ims_heading" VALUES(5,0,5,'np -> article [adj] noun',3,2,'adj');
INSERT INTO "ims_heading" VALUES(5,0,6,'np -> article adj [noun]',3,3,'noun');
INSERT INTO "ims_heading" VALUES(5,0,7,'vp -> [verb]',4,1,'verb');
INSERT INTO "ims_heading" VALUES(5,0,8,'vp -> [verb] np',5,1,'verb');
INSERT INTO "ims_heading" VALUES(5,0,9,'vp -> verb [np]',5,2,'np');
INSERT INTO "ims_heading" VALUES(5,0,10,'pp -> [prep] np',6,1,'prep');
INSERT INTO "ims_heading" VALUES(5,0,11,'pp -> prep [np]',6,2,'np');
INSERT INTO "ims_heading" VALUES(5,1,1,'np -> det noun',2,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,2,'np -> article adj noun',3,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,3,'vp -> verb',4,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,4,'vp -> verb np',5,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,6,'det -> "the"',7,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,7,'det -> "a"',8,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,8,'article -> "the"',9,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,9,'article -> "a"',10,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,10,'adj -> "old"',11,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,11,'adj -> "young"',12,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,12,'adj -> "small"',13,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,13,'adj -> "grey"',14,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,14,'adj -> "dark"',15,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,15,'noun -> "owl"',16,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,16,'noun -> "mouse"',17,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,17,'noun -> "fox"',18,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,18,'noun -> "cat"',19,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,19,'noun -> "crow"',20,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,20,'noun -> "moth"',21,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,21,'noun -> "farmer"',22,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,22,'noun -> "barn"',23,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,23,'noun -> "field"',24,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,24,'noun -> "gate"',25,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,25,'noun -> "roof"',26,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,26,'noun -> "hedge"',27,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,28,'verb -> "sleeps"',29,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,29,'verb -> "waits"',30,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,30,'verb -> "sits"',31,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,31,'verb -> "runs"',32,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,32,'verb -> "sees"',33,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,33,'verb -> "hears"',34,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,34,'verb -> "chases"',35,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,35,'verb -> "finds"',36,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,36,'prep -> "in"',37,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,37,'prep -> "on"',38,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,38,'prep -> "near"',39,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,39,'prep -> "behind"',40,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,0,0,'start',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,0,1,'np',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,0,2,'vp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,0,3,'pp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,0,4,'det',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,0,5,'adj',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,0,6,'noun',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,0,7,'verb',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,0,8,'prep',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,0,'start',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,1,'np',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,2,'vp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,3,'pp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,4,'det',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,5,'adj',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,6,'noun',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,7,'verb',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,8,'prep',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,0,1,'np',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,0,2,'vp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,0,4,'det',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,0,5,'adj',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,0,6,'noun',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,0,7,'verb',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,0,8,'prep',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,1,1,'np',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,1,2,'vp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,1,3,'pp',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,1,4,'det',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,1,5,'adj',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,1,6,'noun',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,1,7,'verb',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(8,1,8,'prep',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,0,0,'start -> [np] vp "."',1,1,'np');
INSERT INTO "ims_heading" VALUES(9,0,1,'start -> np [vp] "."',1,2,'vp');
INSERT INTO "ims_heading" VALUES(9,0,2,'np -> [det] noun',2,1,'det');
INSERT INTO "ims_heading" VALUES(9,0,3,'np -> det [noun]',2,2,'noun');
INSERT INTO "ims_heading" VALUES(9,0,4,'np -> [det] adj noun',3,1,'det');
INSERT INTO "ims_heading" VALUES(9,0,5,'np -> det [adj] noun',3,2,'adj');
INSERT INTO "ims_heading" VALUES(9,0,6,'np -> det adj [noun]',3,3,'noun');
INSERT INTO "ims_heading" VALUES(9,0,7,'vp -> [verb]',4,1,'verb');
INSERT INTO "ims_heading" VALUES(9,0,8,'vp -> [verb] np',5,1,'verb');
INSERT INTO "ims_heading" VALUES(9,0,9,'vp -> verb [np]',5,2,'np');
INSERT INTO "ims_heading" VALUES(9,0,10,'pp -> [prep] np',6,1,'prep');
INSERT INTO "ims_heading" VALUES(9,0,11,'pp -> prep [np]',6,2,'np');
INSERT INTO "ims_heading" VALUES(9,0,12,'vp -> [vp] pp',41,1,'vp');
INSERT INTO "ims_heading" VALUES(9,0,13,'vp -> vp [pp]',41,2,'pp');
INSERT INTO "ims_heading" VALUES(9,1,1,'np -> det noun',2,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,2,'np -> det adj noun',3,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,3,'vp -> verb',4,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,4,'vp -> verb np',5,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,5,'pp -> prep np',6,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,6,'det -> "the"',7,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,7,'det -> "a"',8,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,8,'adj -> "old"',11,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,9,'adj -> "young"',12,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,10,'adj -> "small"',13,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,11,'adj -> "grey"',14,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,12,'adj -> "dark"',15,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,13,'noun -> "owl"',16,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,14,'noun -> "mouse"',17,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,15,'noun -> "fox"',18,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,16,'noun -> "cat"',19,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,17,'noun -> "crow"',20,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,18,'noun -> "moth"',21,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,19,'noun -> "farmer"',22,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,20,'noun -> "barn"',23,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,21,'noun -> "field"',24,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,22,'noun -> "gate"',25,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,23,'noun -> "roof"',26,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,24,'noun -> "hedge"',27,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,26,'verb -> "sleeps"',29,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,27,'verb -> "waits"',30,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,28,'verb -> "sits"',31,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,29,'verb -> "runs"',32,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,30,'verb -> "sees"',33,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,31,'verb -> "hears"',34,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,32,'verb -> "chases"',35,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,33,'verb -> "finds"',36,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,34,'prep -> "in"',37,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,35,'prep -> "on"',38,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,36,'prep -> "near"',39,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,37,'prep -> "behind"',40,NULL,NULL);
INSERT INTO "ims_heading" VALUES(9,1,38,'vp -> vp pp',41,NULL,NULL);
CREATE TABLE ims_member (
	step INTEGER NOT NULL, 
	clump INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	count DOUBLE, 
	PRIMARY KEY (step, clump, position)
)
 WITHOUT ROWID

;
INSERT INTO "ims_member" VALUES(3,1,0,'the',NULL);
INSERT INTO "ims_member" VALUES(3,2,0,'a',NULL);
INSERT INTO "ims_member" VALUES(3,3,0,'mouse',NULL);
INSERT INTO "ims_member" VALUES(3,4,0,'cat',NULL);
INSERT INTO "ims_member" VALUES(3,5,0,'crow',NULL);
INSERT INTO "ims_member" VALUES(3,6,0,'fox',NULL);
INSERT INTO "ims_member" VALUES(3,7,0,'moth',NULL);
INSERT INTO "ims_member" VALUES(3,8,0,'farmer',NULL);
INSERT INTO "ims_member" VALUES(3,9,0,'owl',NULL);
INSERT INTO "ims_member" VALUES(3,10,0,'gate',NULL);
INSERT INTO "ims_member" VALUES(3,11,0,'barn',NULL);
INSERT INTO "ims_member" VALUES(3,12,0,'roof',NULL);
INSERT INTO "ims_member" VALUES(3,13,0,'field',NULL);
INSERT INTO "ims_member" VALUES(3,14,0,'hedge',NULL);
INSERT INTO "ims_member" VALUES(3,15,0,'young',NULL);
INSERT INTO "ims_member" VALUES(3,16,0,'grey',NULL);
INSERT INTO "ims_member" VALUES(3,17,0,'small',NULL);
INSERT INTO "ims_member" VALUES(3,18,0,'dark',NULL);
INSERT INTO "ims_member" VALUES(3,19,0,'old',NULL);
INSERT INTO "ims_member" VALUES(3,20,0,'finds',NULL);
INSERT INTO "ims_member" VALUES(3,21,0,'sees',NULL);
INSERT INTO "ims_member" VALUES(3,22,0,'chases',NULL);
INSERT INTO "ims_member" VALUES(3,23,0,'hears',NULL);
INSERT INTO "ims_member" VALUES(3,24,0,'near',NULL);
INSERT INTO "ims_member" VALUES(3,25,0,'on',NULL);
INSERT INTO "ims_member" VALUES(3,26,0,'behind',NULL);
INSERT INTO "ims_member" VALUES(3,27,0,'in',NULL);
INSERT INTO "ims_member" VALUES(3,28,0,'sleeps',NULL);
INSERT INTO "ims_member" VALUES(3,29,0,'runs',NULL);
INSERT INTO "ims_member" VALUES(3,30,0,'waits',NULL);
INSERT INTO "ims_member" VALUES(3,31,0,'sits',NULL);
INSERT INTO "ims_member" VALUES(3,32,0,'.',NULL);
INSERT INTO "ims_member" VALUES(3,33,0,'vp',NULL);
INSERT INTO "ims_member" VALUES(3,33,1,'verb',NULL);
INSERT INTO "ims_member" VALUES(3,34,0,'det',NULL);
INSERT INTO "ims_member" VALUES(3,34,1,'article',NULL);
INSERT INTO "ims_member" VALUES(3,35,0,'vp',NULL);
INSERT INTO "ims_member" VALUES(3,35,1,'verb',NULL);
INSERT INTO "ims_member" VALUES(3,36,0,'det',NULL);
INSERT INTO "ims_member" VALUES(3,36,1,'article',NULL);
INSERT INTO "ims_member" VALUES(3,37,0,'det',NULL);
INSERT INTO "ims_member" VALUES(3,37,1,'adj',NULL);
INSERT INTO "ims_member" VALUES(3,38,0,'noun',NULL);
INSERT INTO "ims_member" VALUES(3,39,0,'vp',NULL);
INSERT INTO "ims_member" VALUES(3,39,1,'verb',NULL);
INSERT INTO "ims_member" VALUES(3,39,2,'prep',NULL);
INSERT INTO "ims_member" VALUES(3,40,0,'np',NULL);
INSERT INTO "ims_member" VALUES(3,40,1,'pp',NULL);
INSERT INTO "ims_member" VALUES(3,40,2,'det',NULL);
INSERT INTO "ims_member" VALUES(3,40,3,'prep',NULL);
INSERT INTO "ims_member" VALUES(3,41,0,'np',NULL);
INSERT INTO "ims_member" VALUES(3,41,1,'noun',NULL);
INSERT INTO "ims_member" VALUES(3,42,0,'vp',NULL);
INSERT INTO "ims_member" VALUES(3,42,1,'verb',NULL);
INSERT INTO "ims_member" VALUES(3,43,0,'det',NULL);
INSERT INTO "ims_member" VALUES(3,43,1,'adj',NULL);
INSERT INTO "ims_member" VALUES(3,44,0,'noun',NULL);
INSERT INTO "ims_member" VALUES(3,45,0,'vp',NULL);
INSERT INTO "ims_member" VALUES(3,45,1,'verb',NULL);
INSERT INTO "ims_member" VALUES(3,45,2,'prep',NULL);
INSERT INTO "ims_member" VALUES(3,46,0,'np',NULL);
INSERT INTO "ims_member" VALUES(3,46,1,'pp',NULL);
INSERT INTO "ims_member" VALUES(3,46,2,'det',NULL);
INSERT INTO "ims_member" VALUES(3,46,3,'prep',NULL);
INSERT INTO "ims_member" VALUES(3,47,0,'np',NULL);
INSERT INTO "ims_member" VALUES(3,47,1,'noun',NULL);
INSERT INTO "ims_member" VALUES(3,48,0,'vp',NULL);
INSERT INTO "ims_member" VALUES(3,48,1,'verb',NULL);
INSERT INTO "ims_member" VALUES(3,49,0,'vp',NULL);
INSERT INTO "ims_member" VALUES(3,49,1,'verb',NULL);
INSERT INTO "ims_member" VALUES(3,50,0,'det',NULL);
INSERT INTO "ims_member" VALUES(3,50,1,'article',NULL);
INSERT INTO "ims_member" VALUES(4,1,0,'the',NULL);
INSERT INTO "ims_member" VALUES(4,2,0,'a',NULL);
INSERT INTO "ims_member" VALUES(4,3,0,'small',NULL);
INSERT INTO "ims_member" VALUES(4,4,0,'grey',NULL);
INSERT INTO "ims_member" VALUES(4,5,0,'young',NULL);
INSERT INTO "ims_member" VALUES(4,6,0,'dark',NULL);
INSERT INTO "ims_member" VALUES(4,7,0,'old',NULL);
INSERT INTO "ims_member" VALUES(4,8,0,'gate',NULL);
INSERT INTO "ims_member" VALUES(4,9,0,'barn',NULL);
INSERT INTO "ims_member" VALUES(4,10,0,'roof',NULL);
INSERT INTO "ims_member" VALUES(4,11,0,'field',NULL);
INSERT INTO "ims_member" VALUES(4,12,0,'hedge',NULL);
INSERT INTO "ims_member" VALUES(4,13,0,'fox',NULL);
INSERT INTO "ims_member" VALUES(4,14,0,'crow',NULL);
INSERT INTO "ims_member" VALUES(4,15,0,'farmer',NULL);
INSERT INTO "ims_member" VALUES(4,16,0,'owl',NULL);
INSERT INTO "ims_member" VALUES(4,17,0,'cat',NULL);
INSERT INTO "ims_member" VALUES(4,18,0,'mouse',NULL);
INSERT INTO "ims_member" VALUES(4,19,0,'moth',NULL);
INSERT INTO "ims_member" VALUES(4,20,0,'finds',NULL);
INSERT INTO "ims_member" VALUES(4,21,0,'sees',NULL);
INSERT INTO "ims_member" VALUES(4,22,0,'chases',NULL);
INSERT INTO "ims_member" VALUES(4,23,0,'hears',NULL);
INSERT INTO "ims_member" VALUES(4,24,0,'behind',NULL);
INSERT INTO "ims_member" VALUES(4,25,0,'near',NULL);
INSERT INTO "ims_member" VALUES(4,26,0,'on',NULL);
INSERT INTO "ims_member" VALUES(4,27,0,'in',NULL);
INSERT INTO "ims_member" VALUES(4,28,0,'sits',NULL);
INSERT INTO "ims_member" VALUES(4,29,0,'runs',NULL);
INSERT INTO "ims_member" VALUES(4,30,0,'waits',NULL);
INSERT INTO "ims_member" VALUES(4,31,0,'sleeps',NULL);
INSERT INTO "ims_member" VALUES(4,32,0,'.',NULL);
INSERT INTO "ims_member" VALUES(4,33,0,'det',NULL);
INSERT INTO "ims_member" VALUES(4,33,1,'adj',NULL);
INSERT INTO "ims_member" VALUES(4,34,0,'adj',NULL);
INSERT INTO "ims_member" VALUES(4,34,1,'noun',NULL);
INSERT INTO "ims_member" VALUES(4,35,0,'vp',NULL);
INSERT INTO "ims_member" VALUES(4,35,1,'verb',NULL);
INSERT INTO "ims_member" VALUES(4,35,2,'prep',NULL);
INSERT INTO "ims_member" VALUES(4,36,0,'np',NULL);
INSERT INTO "ims_member" VALUES(4,36,1,'pp',NULL);
INSERT INTO "ims_member" VALUES(4,36,2,'det',NULL);
INSERT INTO "ims_member" VALUES(4,36,3,'prep',NULL);
INSERT INTO "ims_member" VALUES(4,37,0,'np',NULL);
INSERT INTO "ims_member" VALUES(4,37,1,'noun',NULL);
INSERT INTO "ims_member" VALUES(4,38,0,'vp',NULL);
INSERT INTO "ims_member" VALUES(4,38,1,'verb',NULL);
CREATE TABLE ims_offer (
	run INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	gap INTEGER NOT NULL, 
	sentences INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	gain DOUBLE NOT NULL, 
	tree_before TEXT NOT NULL, 
	tree_after TEXT NOT NULL, 
	PRIMARY KEY (run, position)
);
CREATE TABLE ims_operation (
	step INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	account TEXT NOT NULL, 
	PRIMARY KEY (step, position)
);
INSERT INTO "ims_operation" VALUES(3,0,'words','Examined 0 unlisted words, 0% of the text. Open classes: none. Nothing would repay its bits.');
INSERT INTO "ims_operation" VALUES(3,1,'identification','Examined 2 pairs of classes that coincide. Kept 1 of 1.');
INSERT INTO "ims_operation" VALUES(3,2,'generation','Examined 48 absent rules. Kept 1 of 1.');
INSERT INTO "ims_operation" VALUES(3,3,'generalization','Examined 2 pairs of like classes. Nothing would repay its bits.');
INSERT INTO "ims_operation" VALUES(3,4,'specialization','Examined nothing, as it waits until coverage has settled.');
INSERT INTO "ims_operation" VALUES(3,5,'latent','Examined nothing, as it waits until coverage has settled.');
INSERT INTO "ims_operation" VALUES(4,0,'words','Examined 0 unlisted words, 0% of the text. Open classes: none. Nothing would repay its bits.');
INSERT INTO "ims_operation" VALUES(4,1,'identification','Examined 0 pairs of classes that coincide. Nothing would repay its bits.');
INSERT INTO "ims_operation" VALUES(4,2,'generation','Examined 48 absent rules. Nothing would repay its bits.');
INSERT INTO "ims_operation" VALUES(4,3,'generalization','Examined 0 pairs of like classes. Nothing would repay its bits.');
INSERT INTO "ims_operation" VALUES(4,4,'specialization','Examined 14 sets of places, in 5 of the classes. Kept 1 of 1.');
INSERT INTO "ims_operation" VALUES(4,5,'latent','Examined random halvings of the common classes. Nothing would repay its bits.');
CREATE TABLE ims_outcome (
	run INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	line INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	status TEXT NOT NULL, 
	parses DOUBLE, 
	bits DOUBLE, 
	PRIMARY KEY (run, position)
);
CREATE TABLE ims_period (
	run INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	sentences BIGINT NOT NULL, 
	words BIGINT NOT NULL, 
	cumulative_sentences BIGINT NOT NULL, 
	cumulative_words BIGINT NOT NULL, 
	text_id INTEGER, 
	digests TEXT NOT NULL, 
	time TEXT NOT NULL, 
	PRIMARY KEY (run, number), 
	FOREIGN KEY(run) REFERENCES ims_run (id), 
	FOREIGN KEY(text_id) REFERENCES ims_text (id)
)
 WITHOUT ROWID

;
INSERT INTO "ims_period" VALUES(1,1,'table.csv',0,0,0,0,NULL,'[]','2027-01-04 23:22:46');
INSERT INTO "ims_period" VALUES(2,1,'notes.txt',126,819,126,819,1,'["126:39ccb090107009174b"]','2027-01-04 23:22:47');
CREATE TABLE ims_revision (version_num VARCHAR(32) NOT NULL PRIMARY KEY);
INSERT INTO "ims_revision" VALUES('0002');
CREATE TABLE ims_rule (
	version INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	class TEXT NOT NULL, 
	right_side TEXT NOT NULL, 
	probability DOUBLE NOT NULL, 
	given DOUBLE NOT NULL, 
	line INTEGER NOT NULL, 
	superscripts TEXT, 
	alias TEXT, 
	symbols TEXT, 
	PRIMARY KEY (version, number)
)
 WITHOUT ROWID

;
INSERT INTO "ims_rule" VALUES(1,0,1,'start','np vp "."',1.0,1.0,2,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,1,2,'np','det noun',0.5,0.5,4,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,2,3,'np','article adj noun',0.5,0.5,5,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,3,4,'vp','verb',0.5,0.5,6,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,4,5,'vp','verb np',0.5,0.5,7,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,5,6,'pp','prep np',1.0,1.0,8,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,6,7,'det','"the"',0.5,0.5,10,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,7,8,'det','"a"',0.5,0.5,10,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,8,9,'article','"the"',0.5,0.5,11,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,9,10,'article','"a"',0.5,0.5,11,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,10,11,'adj','"old"',0.2,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,11,12,'adj','"young"',0.2,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,12,13,'adj','"small"',0.2,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,13,14,'adj','"grey"',0.2,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,14,15,'adj','"dark"',0.2,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,15,16,'noun','"owl"',7.6923076923076927347e-02,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,16,17,'noun','"mouse"',7.6923076923076927347e-02,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,17,18,'noun','"fox"',7.6923076923076927347e-02,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,18,19,'noun','"cat"',7.6923076923076927347e-02,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,19,20,'noun','"crow"',7.6923076923076927347e-02,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,20,21,'noun','"moth"',7.6923076923076927347e-02,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,21,22,'noun','"farmer"',7.6923076923076927347e-02,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,22,23,'noun','"barn"',7.6923076923076927347e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,23,24,'noun','"field"',7.6923076923076927347e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,24,25,'noun','"gate"',7.6923076923076927347e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,25,26,'noun','"roof"',7.6923076923076927347e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,26,27,'noun','"hedge"',7.6923076923076927347e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,27,28,'noun','"badger"',7.6923076923076927347e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,28,29,'verb','"sleeps"',0.125,0.125,15,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,29,30,'verb','"waits"',0.125,0.125,15,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,30,31,'verb','"sits"',0.125,0.125,15,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,31,32,'verb','"runs"',0.125,0.125,15,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,32,33,'verb','"sees"',0.125,0.125,16,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,33,34,'verb','"hears"',0.125,0.125,16,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,34,35,'verb','"chases"',0.125,0.125,16,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,35,36,'verb','"finds"',0.125,0.125,16,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,36,37,'prep','"in"',0.25,0.25,17,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,37,38,'prep','"on"',0.25,0.25,17,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,38,39,'prep','"near"',0.25,0.25,17,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,39,40,'prep','"behind"',0.25,0.25,17,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,0,1,'start','np vp "."',1.0,1.0,2,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,1,2,'np','det noun',6.33333333331180248215e-01,0.5,4,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,2,3,'np','det adj noun',3.66666666668819696273e-01,0.5,5,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,3,4,'vp','verb',4.25025501444921238736e-01,0.5,6,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,4,5,'vp','verb np',3.6382182937238294329e-01,0.5,7,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,5,6,'pp','prep np',1.0,1.0,8,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,6,7,'det','"the"',7.76923076923192401643e-01,0.5,10,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,7,8,'det','"a"',2.230769230768075706e-01,0.5,10,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,8,11,'adj','"old"',2.4840764331210185567e-01,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,9,12,'adj','"young"',2.48407643312101911181e-01,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,10,13,'adj','"small"',1.97452229299363068992e-01,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,11,14,'adj','"grey"',1.59235668789808826328e-01,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,12,15,'adj','"dark"',1.46496815286624199048e-01,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,13,16,'noun','"owl"',1.16056013811624669784e-01,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,14,17,'noun','"mouse"',1.16056013811624850196e-01,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,15,18,'noun','"fox"',1.50968732016113410532e-01,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,16,19,'noun','"cat"',1.06080951467484960182e-01,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,17,20,'noun','"crow"',1.21043544983694642547e-01,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,18,21,'noun','"moth"',7.11682332629963859682e-02,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,19,22,'noun','"farmer"',9.61058891233455142577e-02,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,20,23,'noun','"barn"',0.0661807020909266,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,21,24,'noun','"field"',4.62305774026472854343e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,22,25,'noun','"gate"',4.62305774026472646176e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,23,26,'noun','"roof"',3.12679838864377418472e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,24,27,'noun','"hedge"',2.62804527143679356182e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,25,28,'noun','"badger"',0.00633032802608863,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,26,29,'verb','"sleeps"',1.40756302521008513917e-01,0.125,15,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,27,30,'verb','"waits"',1.40756302521008486161e-01,0.125,15,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,28,31,'verb','"sits"',1.32352941176470367823e-01,0.125,15,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,29,32,'verb','"runs"',1.23949579831932610307e-01,0.125,15,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,30,33,'verb','"sees"',1.32352941176470617623e-01,0.125,16,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,31,34,'verb','"hears"',1.07142857142857220176e-01,0.125,16,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,32,35,'verb','"chases"',9.87394957983193655159e-02,0.125,16,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,33,36,'verb','"finds"',1.23949579831932860107e-01,0.125,16,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,34,37,'prep','"in"',3.48837209302325257365e-01,0.25,17,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,35,38,'prep','"on"',2.55813953488370882105e-01,0.25,17,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,36,39,'prep','"near"',2.32558139534884633636e-01,0.25,17,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,37,40,'prep','"behind"',1.62790697674419226892e-01,0.25,17,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,38,41,'vp','vp pp',2.11152669182695790217e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,0,1,'start','np vp "."',1.0,1.0,2,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,1,2,'np','det noun',6.33333333331180248215e-01,0.5,4,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,2,3,'np','det adj noun',3.66666666668819696273e-01,0.5,5,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,3,4,'vp','verb_sleeps',4.25025501444921238736e-01,0.5,6,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,4,5,'vp','verb np',3.6382182937238294329e-01,0.5,7,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,5,6,'pp','prep np',1.0,1.0,8,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,6,7,'det','"the"',7.76923076923192401643e-01,0.5,10,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,7,8,'det','"a"',2.230769230768075706e-01,0.5,10,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,8,11,'adj','"old"',2.4840764331210185567e-01,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,9,12,'adj','"young"',2.48407643312101911181e-01,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,10,13,'adj','"small"',1.97452229299363068992e-01,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,11,14,'adj','"grey"',1.59235668789808826328e-01,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,12,15,'adj','"dark"',1.46496815286624199048e-01,0.2,12,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,13,16,'noun','"owl"',1.16056013811624669784e-01,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,14,17,'noun','"mouse"',1.16056013811624850196e-01,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,15,18,'noun','"fox"',1.50968732016113410532e-01,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,16,19,'noun','"cat"',1.06080951467484960182e-01,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,17,20,'noun','"crow"',1.21043544983694642547e-01,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,18,21,'noun','"moth"',7.11682332629963859682e-02,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,19,22,'noun','"farmer"',9.61058891233455142577e-02,7.6923076923076927347e-02,13,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,20,23,'noun','"barn"',0.0661807020909266,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,21,24,'noun','"field"',4.62305774026472854343e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,22,25,'noun','"gate"',4.62305774026472646176e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,23,26,'noun','"roof"',3.12679838864377418472e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,24,27,'noun','"hedge"',2.62804527143679356182e-02,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,25,28,'noun','"badger"',0.00633032802608863,7.6923076923076927347e-02,14,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,26,33,'verb','"sees"',2.87086712913287078752e-01,0.125,16,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,27,34,'verb','"hears"',2.31417768582231453411e-01,0.125,16,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,28,35,'verb','"chases"',2.12733787266212753808e-01,0.125,16,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,29,36,'verb','"finds"',2.68761731238268797294e-01,0.125,16,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,30,37,'prep','"in"',3.48837209302325257365e-01,0.25,17,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,31,38,'prep','"on"',2.55813953488370882105e-01,0.25,17,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,32,39,'prep','"near"',2.32558139534884633636e-01,0.25,17,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,33,40,'prep','"behind"',1.62790697674419226892e-01,0.25,17,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,34,41,'vp','vp pp',2.11152669182695790217e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,35,42,'verb_sleeps','"sleeps"',2.61753261753261745603e-01,0.25,15,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,36,43,'verb_sleeps','"waits"',2.61753261753261745603e-01,0.25,15,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,37,44,'verb_sleeps','"sits"',2.46094246094246099643e-01,0.25,15,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,38,45,'verb_sleeps','"runs"',2.30399230399230381394e-01,0.25,15,NULL,NULL,NULL);
CREATE TABLE ims_rule_use (
	version INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	count DOUBLE NOT NULL, 
	PRIMARY KEY (version, number)
)
 WITHOUT ROWID

;
INSERT INTO "ims_rule_use" VALUES(1,1,7.39999999708301459122e+01);
INSERT INTO "ims_rule_use" VALUES(1,2,1.16404195642655849951e+02);
INSERT INTO "ims_rule_use" VALUES(1,3,6.59631573649500637648e+01);
INSERT INTO "ims_rule_use" VALUES(1,4,4.1556722109764585582e+01);
INSERT INTO "ims_rule_use" VALUES(1,5,4.74465083060744774456e+01);
INSERT INTO "ims_rule_use" VALUES(1,6,3.01989807173604276604e+01);
INSERT INTO "ims_rule_use" VALUES(1,7,97.5006084160539);
INSERT INTO "ims_rule_use" VALUES(1,8,1.96928283291687833411e+01);
INSERT INTO "ims_rule_use" VALUES(1,9,4.8499386890905938686e+01);
INSERT INTO "ims_rule_use" VALUES(1,10,1.82769270776536210121e+01);
INSERT INTO "ims_rule_use" VALUES(1,11,1.69999984696434758291e+01);
INSERT INTO "ims_rule_use" VALUES(1,12,1.69999999993866452992e+01);
INSERT INTO "ims_rule_use" VALUES(1,13,1.29999999987642098629e+01);
INSERT INTO "ims_rule_use" VALUES(1,14,9.99999994477998299657e+00);
INSERT INTO "ims_rule_use" VALUES(1,15,8.99999999775517167677e+00);
INSERT INTO "ims_rule_use" VALUES(1,16,2.19999773574717885074e+01);
INSERT INTO "ims_rule_use" VALUES(1,17,2.19999999534623675852e+01);
INSERT INTO "ims_rule_use" VALUES(1,18,2.89999216649040221227e+01);
INSERT INTO "ims_rule_use" VALUES(1,19,1.99999061864846083835e+01);
INSERT INTO "ims_rule_use" VALUES(1,20,2.29999979382344612579e+01);
INSERT INTO "ims_rule_use" VALUES(1,21,1.29999986423140292403e+01);
INSERT INTO "ims_rule_use" VALUES(1,22,1.79999999980030835899e+01);
INSERT INTO "ims_rule_use" VALUES(1,23,1.1999999770177863567e+01);
INSERT INTO "ims_rule_use" VALUES(1,24,7.9999999950512066249e+00);
INSERT INTO "ims_rule_use" VALUES(1,25,7.99999981769050183544e+00);
INSERT INTO "ims_rule_use" VALUES(1,26,4.9999998339682170112e+00);
INSERT INTO "ims_rule_use" VALUES(1,27,3.99999999647930160051e+00);
INSERT INTO "ims_rule_use" VALUES(1,29,1.49999999803801919995e+01);
INSERT INTO "ims_rule_use" VALUES(1,30,1.49999993961708515404e+01);
INSERT INTO "ims_rule_use" VALUES(1,31,1.39999715403825604194e+01);
INSERT INTO "ims_rule_use" VALUES(1,32,1.29999696109228590756e+01);
INSERT INTO "ims_rule_use" VALUES(1,33,1.39999993589293882935e+01);
INSERT INTO "ims_rule_use" VALUES(1,34,1.09999999771867411628e+01);
INSERT INTO "ims_rule_use" VALUES(1,35,9.99999999935006478324e+00);
INSERT INTO "ims_rule_use" VALUES(1,36,1.29999999814699300775e+01);
INSERT INTO "ims_rule_use" VALUES(1,37,1.19988779948836175036e+01);
INSERT INTO "ims_rule_use" VALUES(1,38,7.99899378464388455256e+00);
INSERT INTO "ims_rule_use" VALUES(1,39,6.9999992791175866813e+00);
INSERT INTO "ims_rule_use" VALUES(1,40,3.99999999957154583896e+00);
INSERT INTO "ims_rule_use" VALUES(2,1,1.04999999952177788028e+02);
INSERT INTO "ims_rule_use" VALUES(2,2,1.17999999998835193083e+02);
INSERT INTO "ims_rule_use" VALUES(2,3,6.59999999999523225815e+01);
INSERT INTO "ims_rule_use" VALUES(2,4,5.69999999796381331398e+01);
INSERT INTO "ims_rule_use" VALUES(2,5,4.7999999998898495333e+01);
INSERT INTO "ims_rule_use" VALUES(2,6,3.09999999999222808355e+01);
INSERT INTO "ims_rule_use" VALUES(2,7,146.0);
INSERT INTO "ims_rule_use" VALUES(2,8,3.79999999999710382772e+01);
INSERT INTO "ims_rule_use" VALUES(2,11,17.0);
INSERT INTO "ims_rule_use" VALUES(2,12,17.0);
INSERT INTO "ims_rule_use" VALUES(2,13,13.0);
INSERT INTO "ims_rule_use" VALUES(2,14,9.99999999999999822364e+00);
INSERT INTO "ims_rule_use" VALUES(2,15,8.99999999999999644728e+00);
INSERT INTO "ims_rule_use" VALUES(2,16,2.19999999999999644732e+01);
INSERT INTO "ims_rule_use" VALUES(2,17,22.0);
INSERT INTO "ims_rule_use" VALUES(2,18,2.8999999999999950262e+01);
INSERT INTO "ims_rule_use" VALUES(2,19,1.99999999999999573674e+01);
INSERT INTO "ims_rule_use" VALUES(2,20,23.0);
INSERT INTO "ims_rule_use" VALUES(2,21,13.0);
INSERT INTO "ims_rule_use" VALUES(2,22,1.79999999999999928945e+01);
INSERT INTO "ims_rule_use" VALUES(2,23,1.20000000000000053292e+01);
INSERT INTO "ims_rule_use" VALUES(2,24,8.0);
INSERT INTO "ims_rule_use" VALUES(2,25,7.99999999999999644728e+00);
INSERT INTO "ims_rule_use" VALUES(2,26,5.00000000000000177635e+00);
INSERT INTO "ims_rule_use" VALUES(2,27,3.99999999999999733546e+00);
INSERT INTO "ims_rule_use" VALUES(2,29,1.4999999999999998224e+01);
INSERT INTO "ims_rule_use" VALUES(2,30,1.49999999999999964472e+01);
INSERT INTO "ims_rule_use" VALUES(2,31,1.39999999999999715784e+01);
INSERT INTO "ims_rule_use" VALUES(2,32,1.29999999999999698023e+01);
INSERT INTO "ims_rule_use" VALUES(2,33,1.39999999999999982238e+01);
INSERT INTO "ims_rule_use" VALUES(2,34,1.1000000000000005329e+01);
INSERT INTO "ims_rule_use" VALUES(2,35,9.99999999999999822364e+00);
INSERT INTO "ims_rule_use" VALUES(2,36,1.30000000000000017765e+01);
INSERT INTO "ims_rule_use" VALUES(2,37,1.19999999999999111825e+01);
INSERT INTO "ims_rule_use" VALUES(2,38,7.99999999999990230037e+00);
INSERT INTO "ims_rule_use" VALUES(2,39,6.99999999999999822364e+00);
INSERT INTO "ims_rule_use" VALUES(2,40,3.99999999999999644728e+00);
INSERT INTO "ims_rule_use" VALUES(2,41,3.09999999972214972392e+01);
CREATE TABLE ims_run (
	id INTEGER NOT NULL, 
	command TEXT NOT NULL, 
	level TEXT NOT NULL, 
	method TEXT NOT NULL, 
	name TEXT NOT NULL, 
	settings TEXT NOT NULL, 
	finished BOOLEAN NOT NULL, 
	dev_text INTEGER, 
	time TEXT NOT NULL, 
	sections TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(dev_text) REFERENCES ims_text (id)
);
INSERT INTO "ims_run" VALUES(1,'experiment','syntactic','1965','table.csv','{"strings": "types", "classes": "all", "threshold": 1.0, "orders": 30, "homeostat": false, "seed": 1965}',1,NULL,'2027-01-04 23:22:46','[{"Note": [["These classes are too dense to clump: 100% of their connections are non-zero, and no GR-clump divides 3 of the 3. Two classes are connected if any class coincides with both, and ", {"Mono": ["hunts"]}, " coincides with 2 of the other 2."]]}, {"Paragraph": ["Where analysis recognises one string both as an A and as a B, the two classes coincide. Classes that cannot be told apart by their coincidences may be one class under two names. Pendergraft and Dale, of the Linguistics Research Center at Texas, looked for such classes in \u201cAutomatic Linguistic Classification\u201d (ACL Anthology C65-1006). Their three phases are repeated here with no correction."]}, {"Heading": ["Beside the paper", 2]}, {"Note": ["The text and the grammar are stand-ins: the bundled ones are model-written, and the bundled diagrams model-labelled. The 1965 grammar and matrices are lost, so the paper''s figures stand here for comparison and were never targets. The probable original text is printed in L. W. Tosh, \u201cData Preparation for Syntactic Translation\u201d (ACL Anthology C65-1027), Appendix B: the English of the first six paragraphs of Hans Schaefer''s 1959 essay on consciousness."]}, {"Table": [["Figure", "1965", "Here", "Why they can differ"], [["Classes found", "129", 3, "Another grammar has other classes, and another text shows others."], ["Deleted as unique", "45", 0, "The less text, the fewer strings have two classes."], ["Classes kept", "84", 3, "The difference of the two rows above."], ["Non-zero connections", "1,012", 9, "One broad class connects all the classes that it takes in."], ["\u2026 off the diagonal", null, 6, "The paper may or may not count the diagonal."], ["Density", "14.3%", "100.0%", "Over all cells, as 1,012 / 84\u00b2 is. Unary rules govern it, so a like figure confirms nothing."], ["\u2026 off the diagonal", null, "66.7%", null], ["Greatest connection", "3.33283", 2.5, "It grows with the number of classes that one takes in."], ["\u2026 off the diagonal", null, 1.6666666666666665, null], ["GR-clumps", "44", 0, "Each pivot gives at most one. Our pivot method is a reading."], ["\u2026 in other scan orders", null, "0", "The paper gives no scan order."], ["Sizes of K-clumps", "2\u201314", "", "The fewer the GR-clumps, the coarser the sets that they cut."], ["\u2026 without single classes", null, "", "The paper may have left those out."], ["Classes in no GR-clump", null, 3, "The paper''s K-clumps took in all 84."]], "", 5]}, {"Heading": ["Phase 1: the connection matrix", 2]}, {"Heading": ["The data base", 3]}, {"Paragraph": ["The incidence array was given as a table of 4 distinct strings. The array has a 1 where string i was in class j: 7 in all. It shows 3 classes, and Graph 1 shows the rate at which they were found."]}, {"Lines": ["graph-1", "Graph 1: Build-up of classes.", "strings read", "classes found", [{"Series": ["classes", [0, 1, 1, 3, 4], [0, 1, 2, 3, 3]]}], true]}, {"Heading": ["Frequency and reduction", 3]}, {"Paragraph": ["The frequency matrix F counts the strings that each two classes share. A class that shares none is deleted. That removes 0 and leaves 3 classes."]}, {"Heading": ["Normalisation and connection", 3]}, {"Paragraph": ["Each column of F is divided by its diagonal, and the rows of the result are compared."]}, {"Code": ["n(i,j) = f(i,j) / f(j,j)\nc(i,j) = \u03a3\u2096 min(n(i,k), n(j,k))"]}, {"Paragraph": ["In the 3 \u00d7 3 matrix there are 9 non-zero entries, a density of 100.0%. The values reach 2.50000."]}, {"Table": [["i", "j", "f(i,i)", "f(j,j)", "f(i,j)", "c(i,j)"], [[{"Mono": ["hunts"]}, {"Mono": ["flies"]}, 3, 2, 2, 1.6666666666666665], [{"Mono": ["hunts"]}, {"Mono": ["hides"]}, 3, 2, 1, 0.8333333333333333], [{"Mono": ["flies"]}, {"Mono": ["hides"]}, 2, 2, 0, 0.3333333333333333]], "The strongest connections.", 5]}, {"Heading": ["Phase 2: GR-clumps", 2]}, {"Paragraph": ["A set A is a GR-clump if no member is more strongly connected to the outside than to A, and every other class is. It is then a local minimum of F(A). A class''s connection to itself counts as zero."]}, {"Code": ["b(x,A) = C(x,A) \u2212 C(x,\u0100)\nF(A)   = A\u00d7\u0100 / (A\u00d7A + \u0100\u00d7\u0100)"]}, {"Paragraph": ["Each class in turn is the pivot, and with all that it connects to makes the first split. Classes are then moved one at a time by the sign of their bias, in the order in which they were found, until none moves. The paper only names its \u201cpivot variable method\u201d, so this is our reading."]}, {"Paragraph": ["Of 3 pivots, 3 ended in the universe and 0 in the empty set. That leaves 0 distinct GR-clumps. 30 random scan orders gave 0."]}, {"Paragraph": ["So there is no Graph 2, of their sizes."]}, {"Heading": ["Phase 3: K-clumps", 2]}, {"Paragraph": ["Classes are now compared by the GR-clumps that they are in, where l counts clumps."]}, {"Code": ["f(i,j) = l(i,j) / (l(i) + l(j) \u2212 l(i,j))"]}, {"Paragraph": ["A K-clump is a maximal set in which every pair reaches the threshold. At 1 the K-clumps are the component sets: the classes of each are in just the same GR-clumps."]}, {"Paragraph": ["The threshold 1 gives 0 K-clumps."]}, {"Paragraph": ["So there is no Graph 3, of their sizes."]}, {"Matrix": ["connections", "The connection matrix, ordered by clump. Component sets of two or more are outlined.", ["hunts", "flies", "hides"], ["hunts", "flies", "hides"], [[2.5, 1.6666666666666665, 0.8333333333333333], [1.6666666666666665, 1.6666666666666665, 0.3333333333333333], [0.8333333333333333, 0.3333333333333333, 1.3333333333333333]], "c(i,j)", []]}, {"Paragraph": [["These classes are in no GR-clump, so their value is 0/0 and they join no K-clump: ", {"Mono": ["hunts, flies, hides"]}, "."]]}, {"Heading": ["Checking the work", 2]}, {"Paragraph": [[{"Mono": ["results.json"]}, " holds the incidence array, F, N and C unrounded, each pivot''s outcome and every clump, so that each step can be worked again from the one before it. The inputs had these SHA-256 digests:"]]}, {"Items": [[["table: ", {"Mono": ["5d3036d012fb5613371a5a102739da7e06be363834a131bb5a7839f62981afa4"]}]]]}]');
INSERT INTO "ims_run" VALUES(2,'cycle','syntactic','text','rough','{"seed": 1965, "language": null, "cycle": {"control": "guarded", "cycles": 2, "operations": ["identification", "generalization", "generation", "specialization", "words", "latent"], "protect": [], "veto": [], "open": [], "closed": [], "rules": null, "classes": 100, "k": null, "tolerance": 0.001, "trials": 5, "steps": 10, "sample": 50000, "longest": 250}, "trees": {"shapes": true, "ending_words": 8, "rare": 50, "shape_weight": 0.3, "share": 0.01, "discount": 0.2, "word_share": 0.02, "word_discount": 1.0, "least_count": 0.3, "least_row": 0.1, "passes": null, "kept": 0.5, "subclasses": null, "grammars": null}, "parse": {"best": 1, "guess": true, "longest": 250, "beam": null, "exact": false, "posteriors": false, "morphs": false}, "experiment": {"strings": "types", "classes": "all", "threshold": 1.0, "orders": 30, "homeostat": false}, "words": {"bits": 6, "control": "exchange", "unit": "words", "keep_case": false, "punctuation": null, "prefixes": 1.0, "spelling": 1.0, "effort": 2, "core": 569}, "syntagma": {"control": "fitted", "runs": 3, "parameters": {"deviations": null, "occurrences": null, "shared": null, "overlap": null, "class_share": null, "word_share": null, "structure_share": null, "context_share": null, "log_level": null, "display_level": null}, "changes": {}, "keep_case": false, "opening": null, "closing": null, "sentence_ends": null, "class_names": []}, "bootstrap": {"classes": null, "morphs": true, "bits": null, "branching": null}, "morphs": {"control": "guarded", "approach": "morph", "cycles": null, "sweeps": 5, "classes": 12, "digraphs": [], "unspaced": false}, "semes": {"control": "guarded", "hypothesis": 1, "cycles": 40}}',1,NULL,'2027-01-04 23:22:47',NULL);
CREATE TABLE ims_sentence (
	text_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	line INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	detail TEXT, 
	PRIMARY KEY (text_id, position)
);
INSERT INTO "ims_sentence" VALUES(1,0,1,'The owl sleeps in the barn .',NULL);
INSERT INTO "ims_sentence" VALUES(1,1,1,'The cat waits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,2,1,'A mouse runs .',NULL);
INSERT INTO "ims_sentence" VALUES(1,3,1,'The cat hears the mouse .',NULL);
INSERT INTO "ims_sentence" VALUES(1,4,1,'The mouse sees the cat .',NULL);
INSERT INTO "ims_sentence" VALUES(1,5,1,'The cat chases the mouse .',NULL);
INSERT INTO "ims_sentence" VALUES(1,6,2,'The mouse runs behind the gate .',NULL);
INSERT INTO "ims_sentence" VALUES(1,7,2,'The old cat sits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,8,2,'A crow sits on the roof .',NULL);
INSERT INTO "ims_sentence" VALUES(1,9,2,'The crow sees the farmer .',NULL);
INSERT INTO "ims_sentence" VALUES(1,10,3,'The farmer finds a small mouse .',NULL);
INSERT INTO "ims_sentence" VALUES(1,11,3,'The small mouse runs .',NULL);
INSERT INTO "ims_sentence" VALUES(1,12,3,'The farmer waits near the hedge .',NULL);
INSERT INTO "ims_sentence" VALUES(1,13,3,'The grey owl sleeps .',NULL);
INSERT INTO "ims_sentence" VALUES(1,14,5,'A fox waits in the field .',NULL);
INSERT INTO "ims_sentence" VALUES(1,15,5,'The fox hears a crow .',NULL);
INSERT INTO "ims_sentence" VALUES(1,16,5,'The crow sees the fox .',NULL);
INSERT INTO "ims_sentence" VALUES(1,17,5,'The young fox chases the crow .',NULL);
INSERT INTO "ims_sentence" VALUES(1,18,5,'The crow sits on the old gate .',NULL);
INSERT INTO "ims_sentence" VALUES(1,19,6,'The fox sits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,20,6,'The farmer sees the young fox .',NULL);
INSERT INTO "ims_sentence" VALUES(1,21,6,'The fox runs .',NULL);
INSERT INTO "ims_sentence" VALUES(1,22,6,'The farmer chases the fox in the field .',NULL);
INSERT INTO "ims_sentence" VALUES(1,23,7,'The fox finds a dark hedge .',NULL);
INSERT INTO "ims_sentence" VALUES(1,24,7,'The young fox sleeps behind the hedge .',NULL);
INSERT INTO "ims_sentence" VALUES(1,25,7,'The farmer sleeps .',NULL);
INSERT INTO "ims_sentence" VALUES(1,26,9,'A moth sits on the gate .',NULL);
INSERT INTO "ims_sentence" VALUES(1,27,9,'The young owl sees the moth .',NULL);
INSERT INTO "ims_sentence" VALUES(1,28,9,'The owl waits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,29,9,'The moth finds the dark barn .',NULL);
INSERT INTO "ims_sentence" VALUES(1,30,9,'The young owl chases a grey moth .',NULL);
INSERT INTO "ims_sentence" VALUES(1,31,10,'The old owl hears a mouse in the hedge .',NULL);
INSERT INTO "ims_sentence" VALUES(1,32,10,'The old owl waits on the roof .',NULL);
INSERT INTO "ims_sentence" VALUES(1,33,10,'A young mouse runs in the field .',NULL);
INSERT INTO "ims_sentence" VALUES(1,34,11,'The owl chases the young mouse .',NULL);
INSERT INTO "ims_sentence" VALUES(1,35,11,'The mouse finds the hedge .',NULL);
INSERT INTO "ims_sentence" VALUES(1,36,11,'The old owl sits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,37,11,'A small moth sleeps .',NULL);
INSERT INTO "ims_sentence" VALUES(1,38,13,'The old farmer finds the cat on the roof .',NULL);
INSERT INTO "ims_sentence" VALUES(1,39,13,'The cat sees a crow .',NULL);
INSERT INTO "ims_sentence" VALUES(1,40,13,'A grey crow waits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,41,13,'The cat chases the grey crow .',NULL);
INSERT INTO "ims_sentence" VALUES(1,42,13,'The crow finds a moth .',NULL);
INSERT INTO "ims_sentence" VALUES(1,43,14,'The cat sleeps in the dark barn .',NULL);
INSERT INTO "ims_sentence" VALUES(1,44,14,'A mouse hears the old cat .',NULL);
INSERT INTO "ims_sentence" VALUES(1,45,14,'A grey mouse waits behind the barn .',NULL);
INSERT INTO "ims_sentence" VALUES(1,46,15,'The grey mouse sees the owl .',NULL);
INSERT INTO "ims_sentence" VALUES(1,47,15,'The mouse sits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,48,15,'The owl hears the grey mouse .',NULL);
INSERT INTO "ims_sentence" VALUES(1,49,15,'The young cat runs .',NULL);
INSERT INTO "ims_sentence" VALUES(1,50,17,'The farmer sits near the gate .',NULL);
INSERT INTO "ims_sentence" VALUES(1,51,17,'A young crow sits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,52,17,'The farmer hears the owl .',NULL);
INSERT INTO "ims_sentence" VALUES(1,53,17,'The owl finds a small field .',NULL);
INSERT INTO "ims_sentence" VALUES(1,54,17,'A fox sees the owl near the barn .',NULL);
INSERT INTO "ims_sentence" VALUES(1,55,18,'The old fox waits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,56,18,'The old fox hears the farmer .',NULL);
INSERT INTO "ims_sentence" VALUES(1,57,18,'The fox runs behind the dark hedge .',NULL);
INSERT INTO "ims_sentence" VALUES(1,58,18,'A cat finds the fox .',NULL);
INSERT INTO "ims_sentence" VALUES(1,59,19,'The small cat runs .',NULL);
INSERT INTO "ims_sentence" VALUES(1,60,19,'The fox chases a cat .',NULL);
INSERT INTO "ims_sentence" VALUES(1,61,19,'The cat sits on the old roof .',NULL);
INSERT INTO "ims_sentence" VALUES(1,62,19,'The grey fox sleeps .',NULL);
INSERT INTO "ims_sentence" VALUES(1,63,21,'A crow hears a moth .',NULL);
INSERT INTO "ims_sentence" VALUES(1,64,21,'The moth waits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,65,21,'The small crow chases the moth near the hedge .',NULL);
INSERT INTO "ims_sentence" VALUES(1,66,21,'A grey moth sits on the barn .',NULL);
INSERT INTO "ims_sentence" VALUES(1,67,22,'The crow sleeps .',NULL);
INSERT INTO "ims_sentence" VALUES(1,68,22,'The young farmer sees a dark moth .',NULL);
INSERT INTO "ims_sentence" VALUES(1,69,22,'The young farmer runs .',NULL);
INSERT INTO "ims_sentence" VALUES(1,70,22,'The cat finds a young crow in the field .',NULL);
INSERT INTO "ims_sentence" VALUES(1,71,23,'The young crow sees the cat .',NULL);
INSERT INTO "ims_sentence" VALUES(1,72,23,'The old crow chases the cat .',NULL);
INSERT INTO "ims_sentence" VALUES(1,73,23,'The cat runs in the barn .',NULL);
INSERT INTO "ims_sentence" VALUES(1,74,23,'The old crow waits on the gate .',NULL);
INSERT INTO "ims_sentence" VALUES(1,75,25,'The owl sits on the roof .',NULL);
INSERT INTO "ims_sentence" VALUES(1,76,25,'The owl sees the field .',NULL);
INSERT INTO "ims_sentence" VALUES(1,77,25,'A small mouse sleeps in the field .',NULL);
INSERT INTO "ims_sentence" VALUES(1,78,25,'The owl hears the small mouse .',NULL);
INSERT INTO "ims_sentence" VALUES(1,79,26,'A fox finds the mouse .',NULL);
INSERT INTO "ims_sentence" VALUES(1,80,26,'The owl chases the fox .',NULL);
INSERT INTO "ims_sentence" VALUES(1,81,26,'The fox waits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,82,26,'The mouse runs near the old barn .',NULL);
INSERT INTO "ims_sentence" VALUES(1,83,26,'A cat sleeps .',NULL);
INSERT INTO "ims_sentence" VALUES(1,84,26,'The mouse hears a cat behind the gate .',NULL);
INSERT INTO "ims_sentence" VALUES(1,85,27,'The young mouse waits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,86,27,'The farmer finds the old gate .',NULL);
INSERT INTO "ims_sentence" VALUES(1,87,27,'The old farmer sits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,88,29,'A young owl waits in the barn .',NULL);
INSERT INTO "ims_sentence" VALUES(1,89,29,'The old owl finds a mouse .',NULL);
INSERT INTO "ims_sentence" VALUES(1,90,29,'The young owl hears the old owl .',NULL);
INSERT INTO "ims_sentence" VALUES(1,91,29,'A small owl sleeps .',NULL);
INSERT INTO "ims_sentence" VALUES(1,92,29,'The farmer sees the small owl in the barn .',NULL);
INSERT INTO "ims_sentence" VALUES(1,93,30,'A crow runs on the roof .',NULL);
INSERT INTO "ims_sentence" VALUES(1,94,30,'The owl hears the crow .',NULL);
INSERT INTO "ims_sentence" VALUES(1,95,30,'A dark crow sits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,96,30,'The owl chases the dark crow .',NULL);
INSERT INTO "ims_sentence" VALUES(1,97,31,'The crow finds the field .',NULL);
INSERT INTO "ims_sentence" VALUES(1,98,31,'A moth sleeps on the dark roof .',NULL);
INSERT INTO "ims_sentence" VALUES(1,99,31,'The small owl sees a moth .',NULL);
INSERT INTO "ims_sentence" VALUES(1,100,33,'The grey cat waits near the barn .',NULL);
INSERT INTO "ims_sentence" VALUES(1,101,33,'The grey cat sees a young mouse .',NULL);
INSERT INTO "ims_sentence" VALUES(1,102,33,'A farmer runs .',NULL);
INSERT INTO "ims_sentence" VALUES(1,103,33,'The farmer chases the grey cat .',NULL);
INSERT INTO "ims_sentence" VALUES(1,104,33,'A mouse sleeps .',NULL);
INSERT INTO "ims_sentence" VALUES(1,105,34,'The fox sits behind the barn .',NULL);
INSERT INTO "ims_sentence" VALUES(1,106,34,'A young fox hears the mouse .',NULL);
INSERT INTO "ims_sentence" VALUES(1,107,34,'The young fox waits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,108,34,'The mouse sees the fox .',NULL);
INSERT INTO "ims_sentence" VALUES(1,109,35,'The mouse finds a small gate .',NULL);
INSERT INTO "ims_sentence" VALUES(1,110,35,'The fox sleeps near the gate .',NULL);
INSERT INTO "ims_sentence" VALUES(1,111,35,'The grey owl waits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,112,35,'The owl sees the grey fox .',NULL);
INSERT INTO "ims_sentence" VALUES(1,113,37,'The farmer waits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,114,37,'The farmer hears a fox in the dark field .',NULL);
INSERT INTO "ims_sentence" VALUES(1,115,37,'The old fox runs .',NULL);
INSERT INTO "ims_sentence" VALUES(1,116,37,'The crow chases the old fox .',NULL);
INSERT INTO "ims_sentence" VALUES(1,117,37,'A small fox sits near the hedge .',NULL);
INSERT INTO "ims_sentence" VALUES(1,118,38,'The crow waits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,119,38,'The small fox finds a moth .',NULL);
INSERT INTO "ims_sentence" VALUES(1,120,38,'The moth sits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,121,38,'The cat hears a young owl on the roof .',NULL);
INSERT INTO "ims_sentence" VALUES(1,122,39,'The cat sits .',NULL);
INSERT INTO "ims_sentence" VALUES(1,123,39,'The young owl sleeps .',NULL);
INSERT INTO "ims_sentence" VALUES(1,124,39,'The farmer finds the barn .',NULL);
INSERT INTO "ims_sentence" VALUES(1,125,39,'The old farmer sleeps in the barn .',NULL);
CREATE TABLE ims_step (
	id INTEGER NOT NULL, 
	run INTEGER NOT NULL, 
	cycle INTEGER NOT NULL, 
	cause TEXT NOT NULL, 
	period INTEGER NOT NULL, 
	version INTEGER, 
	restored INTEGER, 
	stable BOOLEAN NOT NULL, 
	basis TEXT NOT NULL, 
	time TEXT NOT NULL, 
	k DOUBLE, 
	draft TEXT, 
	ending TEXT, 
	reason TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(run) REFERENCES ims_run (id), 
	FOREIGN KEY(version) REFERENCES ims_version (id), 
	FOREIGN KEY(restored) REFERENCES ims_version (id)
)
 WITHOUT ROWID

;
INSERT INTO "ims_step" VALUES(1,1,1,'cycle',1,NULL,NULL,0,'','2027-01-04 23:22:46',NULL,NULL,NULL,NULL);
INSERT INTO "ims_step" VALUES(2,2,0,'start',1,1,NULL,0,'ae0a366c6df7a9ee1f72f3cadaf533a2af6db3d12d53431f3b6503a4ced64ea1','2027-01-04 23:22:47',NULL,NULL,NULL,NULL);
INSERT INTO "ims_step" VALUES(3,2,1,'cycle',1,2,NULL,0,'62c15705a9f4b4e6ec17922174a5e40e4a3139d44801929ee4dc29d935c33d90','2027-01-04 23:22:47',1.0,NULL,NULL,NULL);
INSERT INTO "ims_step" VALUES(4,2,2,'cycle',1,3,NULL,0,'62c15705a9f4b4e6ec17922174a5e40e4a3139d44801929ee4dc29d935c33d90','2027-01-04 23:22:47',1.0,NULL,NULL,NULL);
CREATE TABLE ims_tally (
	id INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	relation TEXT NOT NULL, 
	first_kind TEXT NOT NULL, 
	second_kind TEXT NOT NULL, 
	version INTEGER, 
	first_period INTEGER NOT NULL, 
	period INTEGER NOT NULL, 
	sentences BIGINT NOT NULL, 
	words BIGINT NOT NULL, 
	total DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(step) REFERENCES ims_step (id), 
	FOREIGN KEY(version) REFERENCES ims_version (id)
)
 WITHOUT ROWID

;
INSERT INTO "ims_tally" VALUES(1,1,'incidence','class','string',NULL,1,1,0,0,7.0);
INSERT INTO "ims_tally" VALUES(2,1,'coincidence','class','class',NULL,1,1,0,0,13.0);
INSERT INTO "ims_tally" VALUES(3,3,'coincidence','class','class',1,1,1,105,675,1774.0);
INSERT INTO "ims_tally" VALUES(4,3,'concatenation','class','class',1,1,1,105,675,899.25);
INSERT INTO "ims_tally" VALUES(5,3,'application','place','rule',1,1,1,105,675,775.0);
INSERT INTO "ims_tally" VALUES(6,3,'unlisted','class','word',1,1,1,105,675,0.0);
INSERT INTO "ims_tally" VALUES(7,4,'coincidence','class','class',2,1,1,105,675,1284.0);
INSERT INTO "ims_tally" VALUES(8,4,'concatenation','class','class',2,1,1,105,675,1030.0);
INSERT INTO "ims_tally" VALUES(9,4,'application','place','rule',2,1,1,105,675,921.0);
INSERT INTO "ims_tally" VALUES(10,4,'unlisted','class','word',2,1,1,105,675,0.0);
CREATE TABLE ims_text (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (digest)
)
 WITHOUT ROWID

;
INSERT INTO "ims_text" VALUES(1,'44d4ad7bf1311fd975d090664a3c04f1f24e5d6b4ba9b00431f3897e993d4aba');
CREATE TABLE ims_version (
	id INTEGER NOT NULL, 
	parent INTEGER, 
	start TEXT NOT NULL, 
	classes INTEGER NOT NULL, 
	rules INTEGER NOT NULL, 
	last_rule_number INTEGER NOT NULL, 
	last_numeral INTEGER NOT NULL, 
	source_name TEXT, 
	source_format TEXT, 
	source_digest TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(parent) REFERENCES ims_version (id), 
	FOREIGN KEY(source_digest) REFERENCES ims_content (digest)
)
 WITHOUT ROWID

;
INSERT INTO "ims_version" VALUES(1,NULL,'start',10,40,40,10,'rough.lark','lark','12b0e9d8a812ed4de0dcfe785fe28ce0a1dce03112439b352032e34563508d32');
INSERT INTO "ims_version" VALUES(2,1,'start',9,39,41,10,'rough.lark','lark','12b0e9d8a812ed4de0dcfe785fe28ce0a1dce03112439b352032e34563508d32');
INSERT INTO "ims_version" VALUES(3,2,'start',10,39,45,11,'rough.lark','lark','12b0e9d8a812ed4de0dcfe785fe28ce0a1dce03112439b352032e34563508d32');
CREATE TABLE ims_veto (
	"key" TEXT NOT NULL, 
	time TEXT NOT NULL, 
	PRIMARY KEY ("key")
)
 WITHOUT ROWID

;
CREATE INDEX ix_ims_step_run ON ims_step (run);
CREATE INDEX ix_ims_step_version ON ims_step (version);
CREATE INDEX ix_ims_tally_step ON ims_tally (step);
CREATE INDEX ix_ims_change_step ON ims_change (step);
CREATE VIEW runs AS 
        SELECT r.id AS run, r.command, r.level, r.method, r.name, CAST(r.finished AS INTEGER) AS finished,
               (SELECT COALESCE(MAX(cycle), 0) FROM ims_step s WHERE s.run = r.id AND draft IS NULL)
               AS cycles,
               (SELECT COUNT(*) FROM ims_period p WHERE p.run = r.id) AS periods,
               (SELECT MAX(version) FROM ims_step s WHERE s.run = r.id) AS version,
               r.time, r.settings
        FROM ims_run r;
CREATE VIEW periods AS 
        SELECT run, number AS period, name, sentences, words, cumulative_sentences, cumulative_words, time
        FROM ims_period;
CREATE VIEW grammars AS 
        SELECT s.run, r.level, s.cycle, v.id AS version, v.parent, r.name, s.cause, s.restored, s.period, v.start,
               v.classes, v.rules, (SELECT value FROM ims_figure f WHERE f.step = s.id AND f.name = 'coverage') AS coverage, (SELECT value FROM ims_figure f WHERE f.step = s.id AND f.name = 'bits_per_word') AS bits_per_word,
               (SELECT value FROM ims_figure f WHERE f.step = s.id AND f.name = 'entropy') AS entropy, (SELECT value FROM ims_figure f WHERE f.step = s.id AND f.name = 'grammar_bits') AS grammar_bits, CAST(s.stable AS INTEGER) AS stable, s.time,
               s.k, s.ending, s.reason, (SELECT value FROM ims_figure f WHERE f.step = s.id AND f.name = 'shuffled_coverage') AS shuffled_coverage
        FROM ims_version v JOIN ims_step s ON s.version = v.id JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW classes AS 
        SELECT s.run, r.level, s.cycle, c.version, c.numeral, c.name, c.origins, c.label,
               CAST(c.learned AS INTEGER) AS learned
        FROM ims_class c JOIN ims_step s ON s.version = c.version JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW rules AS 
        SELECT s.run, r.level, s.cycle, u.version, u.number, u.class, u.right_side,
               rtrim(u.class || ' -> ' || u.right_side) AS rule, u.probability, u.given, u.superscripts,
               CASE WHEN u.version NOT IN (SELECT t.version FROM ims_tally t JOIN ims_step d ON d.id = t.step WHERE d.draft IS NOT NULL) THEN
               COALESCE((SELECT count FROM ims_rule_use WHERE version = u.version AND number = u.number),
                        (SELECT 0.0 FROM ims_rule_use WHERE version = u.version LIMIT 1)) END AS uses
        FROM ims_rule u JOIN ims_step s ON s.version = u.version JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW lineage AS 
        SELECT s.run, r.level, s.cycle, d.version, d.kind, d.event, d.number,
               CASE d.kind
        WHEN 'class' THEN (SELECT name FROM ims_class WHERE version = CASE WHEN d.event IN ('deleted', 'merged') THEN v.parent ELSE v.id END AND numeral = d.number)
        ELSE (SELECT rtrim(class || ' -> ' || right_side) FROM ims_rule
              WHERE version = CASE WHEN d.event IN ('deleted', 'merged') THEN v.parent ELSE v.id END AND number = d.number)
        END
               AS name, d.other AS other_number,
               CASE d.kind
        WHEN 'class' THEN (SELECT name FROM ims_class WHERE version = CASE WHEN d.event = 'merged' THEN v.id ELSE v.parent END AND numeral = d.other)
        ELSE (SELECT rtrim(class || ' -> ' || right_side) FROM ims_rule
              WHERE version = CASE WHEN d.event = 'merged' THEN v.id ELSE v.parent END AND number = d.other)
        END AS other
        FROM ims_descent d JOIN ims_version v ON v.id = d.version
        JOIN ims_step s ON s.version = v.id JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW coincidence AS 
        SELECT s.run, r.level, s.cycle, t.period, t.version, a.name AS first, b.name AS second, c.count,
               1000.0 * c.count / NULLIF(t.words, 0) AS per_1000_words,
               (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example1) AS example, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example2) AS example2, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example3) AS example3
        FROM ims_tally t JOIN ims_step s ON s.id = t.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL
        JOIN ims_cell c ON c.tally = t.id
        JOIN ims_heading a ON a.tally = t.id AND a.side = 0 AND a.position = c.first
        JOIN ims_heading b ON b.tally = t.id AND b.side = 1 AND b.position = c.second
        WHERE t.relation = 'coincidence' AND s.cause = 'cycle';
CREATE VIEW concatenation AS 
        SELECT s.run, r.level, s.cycle, t.period, t.version, a.name AS first, b.name AS second, c.count,
               1000.0 * c.count / NULLIF(t.words, 0) AS per_1000_words,
               (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example1) AS example, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example2) AS example2, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example3) AS example3
        FROM ims_tally t JOIN ims_step s ON s.id = t.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL
        JOIN ims_cell c ON c.tally = t.id
        JOIN ims_heading a ON a.tally = t.id AND a.side = 0 AND a.position = c.first
        JOIN ims_heading b ON b.tally = t.id AND b.side = 1 AND b.position = c.second
        WHERE t.relation = 'concatenation' AND s.cause = 'cycle';
CREATE VIEW application AS 
        SELECT s.run, r.level, s.cycle, t.period, t.version, a.class, a.name AS place, a.rule AS place_rule, a.place AS superscript, b.name AS rule, b.rule AS rule_number, c.count,
               1000.0 * c.count / NULLIF(t.words, 0) AS per_1000_words,
               (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example1) AS example, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example2) AS example2, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example3) AS example3
        FROM ims_tally t JOIN ims_step s ON s.id = t.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL
        JOIN ims_cell c ON c.tally = t.id
        JOIN ims_heading a ON a.tally = t.id AND a.side = 0 AND a.position = c.first
        JOIN ims_heading b ON b.tally = t.id AND b.side = 1 AND b.position = c.second
        WHERE t.relation = 'application' AND s.cause = 'cycle';
CREATE VIEW statistics AS 
        SELECT s.run, r.level, s.cycle, t.period, t.version, t.relation, a.name AS first, b.name AS second, t.first_kind, t.second_kind, a.rule AS first_rule, b.rule AS second_rule, a.class, c.count,
               1000.0 * c.count / NULLIF(t.words, 0) AS per_1000_words,
               (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example1) AS example, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example2) AS example2, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example3) AS example3
        FROM ims_tally t JOIN ims_step s ON s.id = t.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL
        JOIN ims_cell c ON c.tally = t.id
        JOIN ims_heading a ON a.tally = t.id AND a.side = 0 AND a.position = c.first
        JOIN ims_heading b ON b.tally = t.id AND b.side = 1 AND b.position = c.second
        WHERE s.cause = 'cycle';
CREATE VIEW period_statistics AS 
        SELECT s.run, r.level, s.cycle, t.period, t.version, t.relation, a.name AS first, b.name AS second, t.first_kind, t.second_kind, a.rule AS first_rule, b.rule AS second_rule, a.class, c.count,
               1000.0 * c.count / NULLIF(t.words, 0) AS per_1000_words,
               (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example1) AS example, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example2) AS example2, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example3) AS example3
        FROM ims_tally t JOIN ims_step s ON s.id = t.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL
        JOIN ims_cell c ON c.tally = t.id
        JOIN ims_heading a ON a.tally = t.id AND a.side = 0 AND a.position = c.first
        JOIN ims_heading b ON b.tally = t.id AND b.side = 1 AND b.position = c.second
        WHERE s.cause <> 'cycle';
CREATE VIEW factors AS 
        SELECT s.run, r.level, s.cycle, t.first_period, t.period, t.version, t.relation, t.sentences, t.words, t.total
        FROM ims_tally t JOIN ims_step s ON s.id = t.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW figures AS 
        SELECT s.run, r.level, s.cycle, s.period, s.version, f.name, f.value
        FROM ims_figure f JOIN ims_step s ON s.id = f.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW clumps AS 
        SELECT s.run, r.level, s.cycle, s.period, c.number AS clump, c.relation, c.kind, c.name, c.size, c.members
        FROM ims_clump c JOIN ims_step s ON s.id = c.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW members AS 
        SELECT s.run, r.level, s.cycle, s.period, c.number AS clump, c.relation, c.kind, c.name, m.name AS member, m.count
        FROM ims_member m JOIN ims_clump c ON c.step = m.step AND c.number = m.clump
        JOIN ims_step s ON s.id = m.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW connections AS 
        SELECT s.run, r.level, s.cycle, s.period, c.relation, c.first, c.second, c.value AS connection
        FROM ims_connection c JOIN ims_step s ON s.id = c.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW entropies AS 
        SELECT s.run, r.level, s.cycle, s.period, e.class, e.value AS entropy
        FROM ims_entropy e JOIN ims_step s ON s.id = e.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW operations AS 
        SELECT s.run, r.level, s.cycle, s.period, o.name AS operation, o.account
        FROM ims_operation o JOIN ims_step s ON s.id = o.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW requests AS 
        SELECT s.run, r.level, s.cycle, s.period, s.version, c.id AS request, c.operation, c.key, c.summary,
               CAST(c.kept AS INTEGER) AS kept, c.gain, c.reason, c.clump, c.example, c.examples, c.requests,
               c.batch, c.source
        FROM ims_change c JOIN ims_step s ON s.id = c.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW sentences AS 
        SELECT p.run, p.number AS period, n.position + 1 AS sentence, n.line, n.text
        FROM ims_period p JOIN ims_sentence n ON n.text_id = p.text_id;
CREATE VIEW guides AS 
        SELECT g.run, g.kind, n.line, n.text, n.detail
        FROM ims_guide g JOIN ims_sentence n ON n.text_id = g.text_id;
CREATE VIEW outcomes AS SELECT run, position + 1 AS sentence, line, text, status, parses, bits FROM ims_outcome;
CREATE VIEW offers AS 
        SELECT run, position + 1 AS offer, gap, sentences, key, gain, tree_before, tree_after
        FROM ims_offer;
CREATE VIEW files AS 
        SELECT s.run, f.version, f.name, f.format, f.digest AS sha256, c.bytes
        FROM ims_file f JOIN ims_content c ON c.digest = f.digest JOIN ims_step s ON s.version = f.version;
CREATE VIEW vetoes AS SELECT key, time FROM ims_veto;
COMMIT;
